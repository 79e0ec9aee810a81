import { cumsum, range, sum } from 'd3';
import { memo, useMemo } from 'react';
import { shortTitle } from '../core/data/titles';
import { rankingAt } from '../core/portfolio/path';
import { ruleNames, type RuleName } from '../core/portfolio/switch';
import { bumpPaths, choicesAlong } from './alongBPaths';
import { keyInLine } from './items/ShareBars';
import { Clipped } from './parts/Axes';
import { formatShort, type Chart } from './parts/chart';
import { Curve } from './parts/Curve';
import type { Frame, Range } from './parts/look';
import { Bar, Dot, Key, layOutRows, Note, Plot, Rule } from './parts/marks';
import { round } from './parts/Text';
import type { PlottedList } from './plane/lists';

const rowHeight = 1.18;
/** Longer lists show their top ranks only. */
const mostRanks = 8;
const ranksOf = ({ mu }: PlottedList) => Math.min(mu.length, mostRanks);

const rowsAlongB = (lists: PlottedList[]) =>
  sum(lists, (list) => ranksOf(list) + 0.5) + 1.4 + ruleNames.length;

/** In type sizes. */
export const heightAlongB = (lists: PlottedList[]): number => rowsAlongB(lists) * rowHeight + 3.5;

export const layOutAlongB = (frame: Frame, lists: PlottedList[], domain: Range): Chart =>
  layOutRows(frame, { domain, log: true }, rowsAlongB(lists), {
    left: Math.min(12, (0.34 * frame.width) / frame.size),
    top: 1.5,
    right: 1.2,
    bottom: 2,
  });

function layOutStrips(frame: Frame, lists: PlottedList[], domain: Range) {
  const tops = [0, ...cumsum(lists, (list) => ranksOf(list) + 0.5)];
  const chart = layOutAlongB(frame, lists, domain);
  const bumps = lists.map(({ path }, k) => ({
    top: tops[k],
    paths: bumpPaths(chart, path, (rank) => chart.y(tops[k] + rank + 0.5)),
    first: rankingAt(path, chart.x.domain()[0]),
  }));
  const paths = lists.map(({ path }) => path);
  const choices = ruleNames.map((name) => choicesAlong(name, paths, chart.x.domain() as Range));
  return { chart, bumps, choices, choiceTop: tops[lists.length] + 1.4 };
}

const rowName = { x: 'left', dx: -0.5, anchor: 'end', scale: 0.85 } as const;

interface AlongBProps {
  frame: Frame;
  /** The personalized list, then the popular one. */
  lists: PlottedList[];
  domain: Range;
  b: number;
  /** The rule that is in use. */
  rule: RuleName;
  lit?: string;
}

/** Two strips on the slider's axis: how each list's ranking changes with b, and what each rule chooses. */
export function AlongB({ frame, lists, domain, b, rule, lit }: AlongBProps) {
  const strips = useMemo(() => layOutStrips(frame, lists, domain), [frame, lists, domain]);
  const { chart, bumps, choices, choiceTop } = strips;
  const [low, high] = chart.x.domain();
  const cursor = Math.max(low, Math.min(high, b));
  const room = (from: number, to: number) => (chart.x(to) - chart.x(from)) / frame.size;
  /** Where a stretch's name starts: at its left end or, if the cursor would cross it there, past the cursor. */
  const nameAt = (from: number) => (cursor > from && room(from, cursor) < 5.4 ? cursor : from);
  const description = ruleNames
    .map(
      (name, k) =>
        `${name}: ${choices[k].map(({ from, side }) => `${side} from b = ${formatShort(from)}`).join(', ')}`,
    )
    .join('. ');

  return (
    <Plot chart={chart} description={`Rankings and choices along b. ${description}.`}>
      <Rankings frame={frame} lists={lists} strips={strips} lit={lit} />
      <Note x="start" y={choiceTop - 0.75} scale={1} bold>
        Choice along b
      </Note>
      {ruleNames.map((name, k) => (
        <g key={name}>
          <Note
            {...rowName}
            y={choiceTop + k + 0.5}
            bold={name === rule}
            tone={name === rule ? 'text' : 'muted'}
          >
            {name}
          </Note>
          {choices[k].map(({ from, to, side }) => (
            <g key={from}>
              <Bar
                x={[from, to]}
                y={[choiceTop + k + 0.08, choiceTop + k + 0.92]}
                tone={side}
                opacity={name === rule ? 0.42 : 0.2}
              />
              <Note x={nameAt(from)} dx={0.4} y={choiceTop + k + 0.48} scale={0.77}>
                {room(nameAt(from), to) > 5.4 ? side : ''}
              </Note>
            </g>
          ))}
        </g>
      ))}
      <Note {...rowName} dx={-2} y="bottom" dy={1} tone="muted">
        Risk aversion b
      </Note>
      <Rule x={cursor} tone="text" weight={1.2} />
      {lists.map((list, k) =>
        range(ranksOf(list)).map((rank) => (
          <Dot key={rank} x={cursor} y={bumps[k].top + rank + 0.5} tone={list.tone} radius={0.28} />
        )),
      )}
    </Plot>
  );
}

type RankingsProps = Pick<AlongBProps, 'frame' | 'lists' | 'lit'> & {
  strips: ReturnType<typeof layOutStrips>;
};

/** Each list's ranking along b, which holds still while b moves. */
const Rankings = memo(function Rankings({ frame, lists, lit, strips: { chart, bumps } }: RankingsProps) {
  const [left, width] = [chart.box.left / frame.size, (chart.box.right - chart.box.left) / frame.size];
  return (
    <>
      <Note x="start" y="top" dy={-0.85} scale={1} bold>
        Ranking along b
      </Note>
      {frame.standalone ? (
        <Key entries={keyInLine(lists, width)} x="left" y="top" dy={-0.85} />
      ) : (
        <Note x="left" y="top" dy={-0.85} tone="muted" scale={0.85}>
          {width > 32 ? 'Follow a line from its name; the marks are the order at this b.' : ''}
        </Note>
      )}
      {lists.map((list, k) => {
        const { top, paths, first } = bumps[k];
        const box = { ...chart.box, top: chart.y(top), bottom: chart.y(top + ranksOf(list)) };
        return first.map((item, rank) => {
          const { key, title } = list.items[item];
          const opacity = key === lit ? 1 : lit ? 0.2 : round(0.9 - (0.55 * rank) / first.length);
          return (
            <g key={`${k} ${key}`} data-item={key}>
              <Note {...rowName} y={top + rank + 0.5} room={left - 1} tone={key === lit ? 'text' : 'muted'}>
                {rank < mostRanks ? shortTitle(title) : ''}
              </Note>
              <Clipped chart={{ box }}>
                <Curve
                  frame={frame}
                  along={paths[item]}
                  tone={list.tone}
                  weight={key === lit ? 3.4 : 2}
                  opacity={opacity}
                />
              </Clipped>
            </g>
          );
        });
      })}
    </>
  );
});
