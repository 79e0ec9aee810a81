import { memo, type ReactNode } from 'react';
import { branchesOf } from '../../../core/market/frontiers';
import type { MarketPortfolio, PortfolioId } from '../../../core/market/portfolios';
import type { SolvedMarket } from '../../../core/market/solveMarket';
import { weightsAt } from '../../../core/portfolio/path';
import { assetFigures, inPercent } from '../../../reports/market';
import { CheckField } from '../../shared/controls/fields';
import { Table, type Column } from '../../shared/Table';
import { Amount } from '../controls';
import { sandbox } from '../sandbox/state';
import { weightRange, withWeight } from '../scene';
import type { MarketChoice } from './choice';
import { choose, chosenMix, setMix } from './state';
import css from '../sandbox/sandbox.module.css';

const shortTitles: Partial<Record<PortfolioId, string>> = {
  maximumSharpe: 'Max. Sharpe',
  minimumVariance: 'Min. variance',
};

function setChosen(column: number, on: boolean): void {
  const { without = [] } = sandbox.get().market!;
  choose({ without: on ? without.filter((other) => other !== column) : [...without, column] });
}

const NameCell = memo(function NameCell({
  name,
  column,
  chosen,
}: {
  name: string;
  column: number;
  chosen: boolean;
}) {
  return (
    <CheckField checked={chosen} onChange={(on) => setChosen(column, on)}>
      {name}
    </CheckField>
  );
});

interface WeightCellProps {
  name: string;
  k: number;
  columns: number[];
  weight: number;
  short: boolean;
}

const WeightCell = memo(function WeightCell({ name, k, columns, weight, short }: WeightCellProps) {
  const set = (value: number) =>
    setMix(withWeight(chosenMix(sandbox.get().market!, columns), k, value), columns);
  return (
    <Amount
      label={`Your weight of ${name}`}
      value={weight}
      range={weightRange(short)}
      factor={100}
      decimals={1}
      onChange={set}
    />
  );
});

interface AssetTableProps {
  names: string[];
  solved?: SolvedMarket;
  portfolios: MarketPortfolio[];
  choice: MarketChoice;
  children: ReactNode;
}

/** Every asset of the file, to tick, with the figures and weights of those that take part. */
export function AssetTable({ names, solved, portfolios, choice, children }: AssetTableProps) {
  const { without = [], view } = choice;
  const columns = solved?.columns ?? [];
  const { weights, short } = chosenMix(choice, columns);
  const path = solved && !solved.held && branchesOf({ ...solved, short })?.upper;
  const held = portfolios.flatMap(({ id, weights }) =>
    shortTitles[id] ? [{ title: shortTitles[id], weights }] : [],
  );
  if (path) held.unshift({ title: 'Utility optimum', weights: weightsAt(path, view.b) });
  const figures = [
    ...(solved ? assetFigures(solved, view.riskFree) : []),
    ...(solved?.betas ? [] : held.map(({ title, weights }) => ({ title, cells: weights.map(inPercent) }))),
  ];
  const mixing = solved && !solved.betas;
  const mix: Column<number> = {
    key: 'mix',
    title: 'Your mix',
    value: (column) => weights[columns.indexOf(column)] ?? '',
    cell(column) {
      const k = columns.indexOf(column);
      return (
        k >= 0 && (
          <WeightCell name={names[column]} k={k} columns={columns} weight={weights[k]} short={short} />
        )
      );
    },
  };
  return (
    <section aria-label="Assets">
      <div className="row spread">
        <h3>
          Assets{' '}
          <span className="aside">
            {solved?.betas ? 'all but β in % a year' : 'figures and weights in %'}
          </span>
        </h3>
        <div className="row">
          <button
            type="button"
            className="quiet"
            onClick={() => choose({ without: without.length ? undefined : [...names.keys()] })}
          >
            {without.length ? 'Tick all' : 'Untick all'}
          </button>
          {children}
        </div>
      </div>
      <Table
        label="Table of assets"
        className={`${css.itemTable} ${css.assetTable}`}
        rows={[...names.keys()]}
        columns={[
          {
            key: 'name',
            title: 'Name',
            value: (column) => names[column],
            cell: (column) => (
              <NameCell name={names[column]} column={column} chosen={!without.includes(column)} />
            ),
          },
          ...figures.map(({ title, cells }) => ({
            key: title,
            title,
            value: (column: number) => cells[columns.indexOf(column)] ?? '',
          })),
          ...(mixing ? [mix] : []),
        ]}
      />
    </section>
  );
}
