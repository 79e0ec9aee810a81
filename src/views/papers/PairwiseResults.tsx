import { useState } from 'react';
import type { Measure } from '../../core/measures/measures';
import { printedGiven } from '../../engine/papers/kalloori/printed';
import { givenTables } from '../../engine/papers/kalloori/table';
import type { Study } from '../../engine/study';
import {
  againstN,
  givenBlocks,
  givenDefinitions,
  givenDepartures,
  kallooriSection,
} from '../../reports/kalloori';
import { text } from '../../reports/section';
import { rowNoun } from '../../reports/wording';
import { useTask } from '../../state/useTask';
import { Blocks } from '../results/Blocks';
import { SelectField } from '../shared/controls/fields';
import { WhenReady } from '../shared/Waiting';

const lengths = [2, 3, 5, 10, 15];

/** Kalloori and Li's experiment on the open dataset. */
export function PairwiseResults({ study }: { study: Study }) {
  return (
    <WhenReady outcome={useTask(givenTables, study, printedGiven)}>
      {(tables, [shown]) => (
        <>
          <section className="stack">
            <h2>{kallooriSection.title}</h2>
            <Blocks blocks={givenBlocks(shown, tables)} />
            <details>
              <summary>Definitions</summary>
              <Blocks blocks={givenDefinitions(tables[0])} />
            </details>
          </section>
          <AgainstN study={shown} measures={tables[0].measures} />
          <section className="stack">
            <h2>What differs from the paper</h2>
            <Blocks blocks={givenDepartures(shown)} />
          </section>
        </>
      )}
    </WhenReady>
  );
}

function AgainstN({ study, measures }: { study: Study; measures: Measure[] }) {
  const [measure, setMeasure] = useState(measures[0]);
  const about = text('The models are tuned afresh for each N, and tested on what is left.');
  return (
    <section className="stack">
      <div className="row spread">
        <h2>With more {rowNoun(study.dataset)}s a user</h2>
        <SelectField
          label="Measure"
          value={measure}
          options={measures.map((name) => [name, name])}
          onChange={setMeasure}
        />
      </div>
      <WhenReady outcome={useTask(givenTables, study, lengths)}>
        {(tables) => <Blocks blocks={[about, againstN(study, tables, measure)]} />}
      </WhenReady>
    </section>
  );
}
