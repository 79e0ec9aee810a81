import { correct, useDrafts } from '../../state/library/libraryFiles';
import { useSession } from '../../state/session';
import { setView } from '../../state/view';
import { QuestionStep } from './QuestionStep';

/** Asks how to read the files that were last opened, if that is in doubt. */
export function ReadingQuestion() {
  const draft = useDrafts(({ refused }) => refused);
  const reading = useSession((session) => Boolean(session.reading));
  if (reading || !draft?.question?.choices.length) return null;
  const byHand = () => {
    useDrafts.setState({ refused: { ...draft, question: undefined } });
    setView({ view: 'data' });
  };
  return (
    <QuestionStep
      question={draft.question}
      onChoose={(options) => void correct(draft, options)}
      onCancel={() => useDrafts.setState({ refused: undefined })}
    >
      <p>
        <button type="button" className="link" onClick={byHand}>
          None of these: let me say how it is read
        </button>
      </p>
    </QuestionStep>
  );
}
