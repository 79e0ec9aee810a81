import { useEffect, useState } from 'react';
import { openFiles } from '../../state/library/libraryFiles';
import { openServed } from '../../state/library/remoteFiles';
import { warmReader } from '../../workers/reader';
import css from './data.module.css';
import { droppedFiles } from './droppedFiles';
import { ImportQuestion } from './ImportQuestion';
import { ReadingQuestion } from './ReadingQuestion';

/** Takes files dropped anywhere on the page, and those that the server was started on. A view that takes a drop itself prevents its default. */
export function DropZone() {
  const [over, setOver] = useState(false);
  useEffect(() => void openServed(), []);

  useEffect(() => {
    const listening = new AbortController();
    const on = (
      type: 'dragover' | 'dragleave' | 'drop',
      handle: (event: DragEvent, transfer: DataTransfer) => void,
    ) =>
      addEventListener(
        type,
        (event) => event.dataTransfer?.types.includes('Files') && handle(event, event.dataTransfer),
        { signal: listening.signal },
      );
    on('dragover', (event) => {
      warmReader();
      setOver(!event.defaultPrevented);
      event.preventDefault();
    });
    on('dragleave', ({ relatedTarget }) => relatedTarget || setOver(false));
    on('drop', (event, transfer) => {
      setOver(false);
      if (!event.defaultPrevented) void openFiles(droppedFiles(transfer));
      event.preventDefault();
    });
    return () => listening.abort();
  }, []);
  return (
    <>
      <div className={css.dropZone} hidden={!over}>
        <h2>Drop to open</h2>
        <p>Ratings, comparisons, titles or a trained model. They stay on this machine.</p>
      </div>
      <ReadingQuestion />
      <ImportQuestion />
    </>
  );
}
