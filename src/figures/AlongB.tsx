import { range } from 'd3';
import { memo, useMemo } from 'react';
import { shortTitle } from '../core/data/titles';
import { rankingAt } from '../core/portfolio/path';
import { ruleNames, type RuleName } from '../core/portfolio/switch';
import { bumpPaths, choicesAlong } from './alongBPaths';
import { formatShort, layOut, limitsOf, type Chart } from './parts/chart';
import { Curve } from './parts/Curve';
import { Figure } from './parts/Figure';
import { At } from './parts/Lines';
import type { Frame, Range } from './parts/look';
import { Mark } from './parts/Mark';
import { round, Text } from './parts/Text';
import { fitText } from './parts/textWidth';
import type { PlottedList } from './plane/lists';

const rowHeight = 1.18;
/** Longer lists show their top ranks only. */
const mostRanks = 8;
const ranksOf = ({ mu }: PlottedList) => Math.min(mu.length, mostRanks);

/** In type sizes. */
export const heightAlongB = (lists: PlottedList[]): number =>
  (lists.reduce((rows, list) => rows + ranksOf(list) + 0.5, 0) + ruleNames.length) * rowHeight + 5.4;

export const layOutAlongB = (frame: Frame, domain: Range): Chart =>
  layOut(
    frame,
    { domain, log: true },
    { domain: [0, 1] },
    { left: Math.min(frame.size * 12, frame.width * 0.34), top: frame.size * 1.5 },
  );

function layOutStrips(frame: Frame, lists: PlottedList[], domain: Range) {
  const chart = layOutAlongB(frame, domain);
  const row = (frame.height - 5.4 * frame.size) / ((heightAlongB(lists) - 5.4) / rowHeight);
  const tops = lists.reduce(
    (ys, list) => [...ys, ys[ys.length - 1] + (ranksOf(list) + 0.5) * row],
    [chart.box.top],
  );
  const bumps = lists.map((list, k) => {
    const rowY = (rank: number) => tops[k] + (rank + 0.5) * row;
    return {
      top: tops[k],
      rowY,
      paths: bumpPaths(chart, list.path, rowY),
      first: rankingAt(list.path, chart.x.domain()[0]),
    };
  });
  const paths = lists.map(({ path }) => path);
  const choices = ruleNames.map((name) => choicesAlong(name, paths, chart.x.domain() as Range));
  return { chart, bumps, choices, choiceTop: tops[lists.length] + 1.7 * frame.size, row };
}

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
  const { size, palette } = frame;
  const strips = useMemo(() => layOutStrips(frame, lists, domain), [frame, lists, domain]);
  const { chart, bumps, choices, choiceTop, row } = strips;
  const { box, x } = chart;
  const cursor = Math.max(box.left, Math.min(box.right, x(b)));
  /** Where a stretch's name starts: at its left end or, if the cursor would cross it there, past the cursor. */
  const nameAt = (from: number) =>
    (cursor > x(from) && cursor < x(from) + size * 5.4 ? cursor : x(from)) + size * 0.4;
  const description = ruleNames
    .map(
      (name, k) =>
        `${name}: ${choices[k].map(({ from, side }) => `${side} from b = ${formatShort(from)}`).join(', ')}`,
    )
    .join('. ');

  return (
    <Figure frame={frame} description={`Rankings and choices along b. ${description}.`}>
      <Rankings frame={frame} lists={lists} strips={strips} lit={lit} />
      <Text frame={frame} x={1} y={choiceTop - size * 0.9} bold>
        Choice along b
      </Text>
      {ruleNames.map((name, k) => (
        <g key={name}>
          <Text
            frame={frame}
            x={box.left - size / 2}
            y={choiceTop + (k + 0.5) * row}
            anchor="end"
            scale={0.85}
            bold={name === rule}
            tone={name === rule ? 'text' : 'muted'}
          >
            {name}
          </Text>
          {choices[k].map(({ from, to, side }) => (
            <g key={from}>
              <rect
                x={round(x(from))}
                y={round(choiceTop + (k + 0.08) * row)}
                width={round(x(to) - x(from))}
                height={round(row * 0.84)}
                fill={palette[side]}
                fillOpacity={name === rule ? 0.42 : 0.2}
              />
              {x(to) - nameAt(from) > size * 5 && (
                <Text frame={frame} x={nameAt(from)} y={choiceTop + (k + 0.48) * row} scale={0.77}>
                  {side}
                </Text>
              )}
            </g>
          ))}
        </g>
      ))}
      <g {...limitsOf('x', chart.axes.x)}>
        {chart.axes.x.ticks.map(({ at, label }) => (
          <Text
            key={at}
            frame={frame}
            x={at}
            y={frame.height - size * 1.2}
            anchor="middle"
            tone="muted"
            scale={0.85}
          >
            {label}
          </Text>
        ))}
      </g>
      <Text
        frame={frame}
        x={box.left - size * 2}
        y={frame.height - size * 1.2}
        anchor="end"
        tone="muted"
        scale={0.85}
      >
        Risk aversion b
      </Text>
      <Curve
        frame={frame}
        along={`M${round(cursor)} ${round(box.top)}V${round(choiceTop + ruleNames.length * row)}`}
        tone="text"
        weight={1.2}
      />
      {lists.map((list, k) =>
        range(ranksOf(list)).map((rank) => (
          <Mark key={rank} frame={frame} x={cursor} y={bumps[k].rowY(rank)} tone={list.tone} radius={0.28} />
        )),
      )}
    </Figure>
  );
}

type RankingsProps = Pick<AlongBProps, 'frame' | 'lists' | 'lit'> & {
  strips: ReturnType<typeof layOutStrips>;
};

/** Each list's ranking along b, which holds still while b moves. */
const Rankings = memo(function Rankings({ frame, lists, lit, strips }: RankingsProps) {
  const { size } = frame;
  const {
    chart: { box },
    bumps,
    row,
  } = strips;
  const keyWidth = Math.min(size * 8, (box.right - box.left) / lists.length);
  return (
    <>
      <Text frame={frame} x={1} y={size * 0.65} bold>
        Ranking along b
      </Text>
      {!frame.standalone && box.right - box.left > size * 32 && (
        <Text frame={frame} x={box.left} y={size * 0.65} tone="muted" scale={0.85}>
          Follow a line from its name; the marks are the order at this b.
        </Text>
      )}
      {frame.standalone &&
        lists.map(({ name, tone }, k) => (
          <At key={name} x={box.left + k * keyWidth} y={size * 0.65}>
            <Mark frame={frame} x={size * 0.4} y={0} tone={tone} radius={0.3} />
            <Text frame={frame} x={size} y={0} tone={tone} scale={0.85}>
              {fitText(name, keyWidth - size * 1.3, size * 0.85)}
            </Text>
          </At>
        ))}
      {lists.map((list, k) => {
        const { top, rowY, paths, first } = bumps[k];
        const shown = ranksOf(list);
        return (
          <g key={list.name}>
            {first.slice(0, shown).map((item, rank) => (
              <g key={item} data-item={list.items[item].key}>
                <Text
                  frame={frame}
                  x={box.left - size / 2}
                  y={rowY(rank)}
                  anchor="end"
                  scale={0.85}
                  tone={list.items[item].key === lit ? 'text' : 'muted'}
                >
                  {fitText(shortTitle(list.items[item].title), box.left - size, size * 0.85)}
                </Text>
              </g>
            ))}
            <svg
              y={round(top)}
              width={frame.width}
              height={round(shown * row)}
              viewBox={`0 ${round(top)} ${frame.width} ${round(shown * row)}`}
            >
              {paths.map((path, item) => {
                const { key } = list.items[item];
                const opacity =
                  key === lit ? 1 : lit ? 0.2 : 0.9 - (0.55 * first.indexOf(item)) / first.length;
                return (
                  <g key={key} data-item={key}>
                    <Curve
                      frame={frame}
                      along={path}
                      tone={list.tone}
                      weight={key === lit ? 3.4 : 2}
                      opacity={round(opacity)}
                    />
                  </g>
                );
              })}
            </svg>
          </g>
        );
      })}
    </>
  );
});
