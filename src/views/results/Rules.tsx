import { useState } from 'react';
import { counted } from '../../core/numbers';
import { idsIn, resolveConstraints } from '../../core/plan/constraints';
import { messageOf } from '../../core/refusal';
import { applySettings, type SettingsPatch } from '../../engine/settings/settings';
import type { Study } from '../../engine/study';
import type { InputFile } from '../../io/read/files/inputFile';
import { setSettings, useView } from '../../state/view';
import { OpenButton } from '../data/OpenButton';
import { Dialog } from '../shared/controls/Dialog';
import { NumberField } from '../shared/controls/fields';
import css from './rules.module.css';

/** Changes the settings, or says what is wrong with the change. */
export function setRules({ dataset }: Study, patch: SettingsPatch): string | void {
  try {
    const { constraints, depth, n } = applySettings(useView.getState().settings, patch);
    resolveConstraints(dataset, constraints, n);
    setSettings({ constraints, depth });
  } catch (error) {
    return messageOf(error);
  }
}

function RuleFields({ study }: { study: Study }) {
  const { constraints, depth, n } = study.settings;
  const { exclude, available, maxPer } = constraints;
  const [problem, setProblem] = useState<string | void>();
  const setIds = (name: string, ids: string[]) =>
    setProblem(setRules(study, { constraints: { [name]: ids.length ? ids : null } }));
  const readInto =
    (name: string) =>
    async ([file]: InputFile[]) =>
      (await import('../../io/read/itemList')).readItemList(file).then(
        (ids) => setIds(name, ids),
        (error) => setProblem(messageOf(error)),
      );
  function setCap(attribute: string, cap: number | null) {
    const caps = Object.entries({ ...maxPer, [attribute]: cap }).filter(([, most]) => most !== null);
    return setRules(study, {
      constraints: { maxPer: caps.length ? (Object.fromEntries(caps) as typeof maxPer) : null },
    });
  }
  const attributes = study.dataset.itemAttributes?.map(({ name }) => name).filter((name) => name !== 'price');
  const typed = exclude?.join(', ') ?? '';
  return (
    <div className="stack">
      <p className="aside">
        Rules hold for the popular list as for the personal ones, and are saved with the dataset.
      </p>
      <div className="row">
        <label className={`field ${css.wide}`}>
          Never recommend
          <input
            key={typed}
            defaultValue={typed}
            placeholder="ids, with commas between"
            onBlur={({ target: { value } }) =>
              value === typed ? setProblem() : setIds('exclude', idsIn(value))
            }
            onKeyDown={({ key, currentTarget }) => key === 'Enter' && currentTarget.blur()}
          />
        </label>
        <OpenButton className="" onPick={readInto('exclude')}>
          From a file…
        </OpenButton>
      </div>
      {[...new Set([...(attributes ?? []), ...Object.keys(maxPer ?? {})])].map((name) => (
        <NumberField
          key={name}
          label={`Most in a list with the same ${name}`}
          value={maxPer?.[name] ?? null}
          placeholder="any"
          onCommit={(cap) => setCap(name, cap)}
        />
      ))}
      <h3>For the export alone</h3>
      <div className="row">
        <span className={css.wide}>
          Available: {available ? counted(available.length, 'item') : 'every item'}
        </span>
        <OpenButton className="" onPick={readInto('available')}>
          Choose a stock list…
        </OpenButton>
        {available && (
          <button type="button" className="quiet" onClick={() => setIds('available', [])}>
            Clear
          </button>
        )}
      </div>
      <NumberField
        label="Items for each user"
        value={depth}
        placeholder={String(n)}
        onCommit={(typedDepth) => setRules(study, { depth: typedDepth })}
      />
      {typeof problem === 'string' && (
        <p className="problem" role="alert">
          {problem}
        </p>
      )}
    </div>
  );
}

/** What a shop allows in its lists, and how deep they are exported. */
export function Rules({ study }: { study: Study }) {
  const [open, setOpen] = useState(false);
  const count = Object.values(study.settings.constraints).filter(Boolean).length;
  return (
    <>
      <button type="button" onClick={() => setOpen(true)}>
        Rules{count ? ` (${count})` : ''}…
      </button>
      {open && (
        <Dialog title="Rules for the lists" onClose={() => setOpen(false)}>
          <RuleFields study={study} />
        </Dialog>
      )}
    </>
  );
}
