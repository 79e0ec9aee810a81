import { greatest } from 'd3';
import { directionOf, type Measure } from '../core/measures/measures';
import { sideOfZero } from '../core/measures/statistics';
import { formatChange } from '../core/numbers';
import { popularStop } from '../core/plan/mixes';
import { ruleNames, type RuleName } from '../core/portfolio/switch';
import { labelOf, listOn } from '../engine/models/listIds';
import { underPaper } from '../engine/papers/zhang/estimator';
import { defaultB } from '../engine/papers/zhang/portfolios';
import { optPolicy, zhangTable } from '../engine/papers/zhang/table';
import { mainMeasureOf, printedOf } from '../engine/protocols/protocolOf';
import { defineStep, gather } from '../engine/runtime/task';
import { plainPolicy } from '../engine/scores/plain';
import { rowFor, type ScoreTable } from '../engine/scores/tables';
import type { ListId } from '../engine/settings/settingsSchema';
import { studyInput, type Study } from '../engine/study';
import type { Series } from '../figures/LineChart';
import { describeProtocol } from './caption';
import { scoreBlocks, type TableReport } from './models';
import { formatRange, meansReport } from './scoreTables';
import { text, type Section } from './section';

export interface ZhangReport extends TableReport {
  b: number;
}

/** Whether reranking, and then switching, helped the personal model. */
export function describeSwitching({ b, means }: Pick<ZhangReport, 'b' | 'means'>, measure: Measure): string {
  const { measures, rows, baseline } = means;
  const k = measures.indexOf(measure);
  const cellOf = (name: Parameters<typeof optPolicy>[0]) => rowFor(rows, optPolicy(name, b))!.cells[k];
  const gain = ({ difference }: ReturnType<typeof cellOf>) => directionOf(measure) * difference!.change;
  function effect(cell: ReturnType<typeof cellOf>): string {
    const { change, interval } = cell.difference!;
    const side = directionOf(measure) * sideOfZero(interval);
    const verb = !side
      ? 'makes no clear difference'
      : `${cell.significant ? '' : 'probably '}${side > 0 ? 'helps' : 'hurts'}`;
    return `${verb} (${formatChange(change, baseline.means[k])}, 95 % interval ${formatRange(cell.difference!)})`;
  }
  const bestRule = greatest(ruleNames, (rule) => gain(cellOf(rule)))!;
  return `At b = ${b}, against plain ${baseline.label} on ${measure}, reranking with Opt ${effect(cellOf('personalized'))}. Reranking and then switching by the rule that does best here, ${bestRule}, ${effect(cellOf(bestRule))}.`;
}

const tableAt = defineStep('zhang table', ({ study, b, more }: { study: Study; b: number; more: ListId[] }) =>
  gather({ b, table: zhangTable(study, b, more.map(plainPolicy)) }),
);

/** Zhang et al.'s Tables 1 and 3, on the study's data. The b of another method means nothing here, and gives way to the data's own. */
export const zhangSection: Section<{ b: number; table: ScoreTable }, ZhangReport> = {
  id: 'switching',
  title: 'Do reranking and switching help?',
  level: 'experiment',
  applies: ({ settings }) => settings.preset !== 'kalloori',
  numbers(asked, { b, more = [] }) {
    const study = underPaper(asked);
    return tableAt({
      study: studyInput(study),
      b: study === asked && b !== null && b !== popularStop ? b : defaultB(study),
      more,
    });
  },
  write(asked, { b, table }) {
    const study = underPaper(asked);
    const means = {
      ...meansReport(study, table, printedOf(study)),
      basis: `At b = ${b}. ${describeProtocol(study)}`,
    };
    return {
      heading: `Do reranking and switching help ${labelOf(study, listOn(study, 'personalized'))}?`,
      blocks: [
        text(describeSwitching({ b, means }, mainMeasureOf(study)), 'lede'),
        ...scoreBlocks('switching', means, { b, rule: 'Dom' }),
      ],
      b,
      means,
    };
  },
};

const ruleDashes: Record<RuleName, Series['dash']> = {
  Mean: 'dashed',
  Var: 'dotted',
  Lin: 'solid',
  Quad: 'long',
  Dom: 'solid',
};

/** How a rule's line looks: the chosen rule stands out, and dashes tell the others apart. */
export const ruleLine = (name: RuleName, chosen: RuleName): Omit<Series, 'values'> => ({
  name,
  tone: name === chosen ? 'text' : name === 'Dom' ? 'faint' : 'muted',
  dash: ruleDashes[name],
  bold: name === chosen,
});
