import { useState } from 'react';
import type { Measure } from '../../../core/measures/measures';
import type { BuiltInModel } from '../../../core/models/builtIn';
import { givenLabel } from '../../../reports/kalloori';
import type { Study } from '../../../engine/study';
import { givenTables, type GivenTable } from '../../../engine/papers/kalloori/table';
import { rowNoun } from '../../../reports/wording';
import { LineChart, type Series } from '../../../figures/LineChart';
import { useTask } from '../../../state/useTask';
import { SelectField } from '../../shared/controls/fields';
import { PageFigure } from '../../shared/figure/PageFigure';
import { WhenReady } from '../../shared/Waiting';
import css from './pairwise.module.css';

const lengths = [2, 3, 5, 10, 15];

/** The printed loss is left out, as it would squeeze the rest together. */
const looks: Partial<Record<BuiltInModel, Omit<Series, 'name' | 'values'>>> = {
  cpr: { tone: 'personalized', bold: true },
  mfp: { tone: 'accent' },
  nngk: { tone: 'accent', dash: 'dashed' },
  nnedrc: { tone: 'accent', dash: 'dotted' },
  mfr: { tone: 'muted' },
  nnpc: { tone: 'muted', dash: 'dashed' },
  pop: { tone: 'popular' },
};

/** A line for each method that has a figure at every N. */
const linesOf = (tables: GivenTable[], measure: Measure): Series[] =>
  tables[0].rows.flatMap((row, index) => {
    const look = !row.variant && looks[row.model];
    const values = tables.flatMap(({ rows }) => rows[index].cells?.[measure]?.mean ?? []);
    return look && values.length === tables.length ? { ...look, name: givenLabel(row), values } : [];
  });

export function AgainstN({ study, measures }: { study: Study; measures: Measure[] }) {
  const [measure, setMeasure] = useState(measures[0]);
  const outcome = useTask(givenTables, study, lengths);
  const noun = `${rowNoun(study.dataset)}s`;
  return (
    <section className={`stack ${css.againstN}`}>
      <div className="row spread">
        <h2>With more {noun} a user</h2>
        <SelectField
          label="Measure"
          value={measure}
          options={measures.map((name) => [name, name])}
          onChange={setMeasure}
        />
      </div>
      <WhenReady outcome={outcome}>
        {(tables) => {
          const [at, lines] = [tables.map(({ given }) => given), linesOf(tables, measure)];
          if (at.length < 2 || !lines.length)
            return <p>This dataset has too few {noun} a user for a curve.</p>;
          return (
            <PageFigure
              id="against-n"
              ignoresSliders
              title={`${measure} against N`}
              heading={
                <p className="aside">The models are tuned afresh for each N, and tested on what is left.</p>
              }
              height={27}
              draw={(frame) => (
                <LineChart
                  frame={frame}
                  description={`${measure} of each method as N goes from ${at[0]} to ${at.at(-1)}.`}
                  at={at}
                  lines={lines}
                  x={{ title: `N, the ${noun} given for each user`, ticks: at, format: String }}
                  y={{ title: measure }}
                  points
                />
              )}
              data={() => ({
                columns: ['N', ...lines.map(({ name }) => name)],
                rows: at.map((given, k) => [given, ...lines.map(({ values }) => values[k])]),
              })}
            />
          );
        }}
      </WhenReady>
    </section>
  );
}
