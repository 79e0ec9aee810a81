import { format, union } from 'd3';
import type { PropsWithChildren, ReactNode } from 'react';
import { portfolioNames, type NamedPortfolio, type PortfolioChoices } from '../../../core/market/portfolios';
import { unitOf } from '../../../figures/learn/showing';
import { portfolioTable } from '../../../reports/market';
import { NumbersTable, type Column } from '../../shared/Table';
import { Amount, weightProps } from '../controls';
import type { Edit, StageProps } from '../scene';

type TitledProps = PropsWithChildren<{ title: string; note: string; tools?: ReactNode }>;

/** A table under its heading and its buttons. */
export const Titled = ({ title, note, tools, children }: TitledProps) => (
  <section aria-label={title}>
    <div className="row spread">
      <h3>
        {title} <span className="aside">{note}</span>
      </h3>
      <div className="row">{tools}</div>
    </div>
    {children}
  </section>
);

/** Named portfolios side by side. */
export const PortfolioTable = ({ listed, ...choices }: PortfolioChoices & { listed: NamedPortfolio[] }) =>
  listed.length > 0 && (
    <Titled
      title="Portfolios"
      note={`in ${unitOf(choices.money)}${choices.held ? '; promised → delivered' : ''}`}
    >
      <NumbersTable table={portfolioTable(listed, choices)} label="Table of portfolios" />
    </Titled>
  );

/** These tables are neither sorted nor exported, so a column is only what it shows. */
export const column = (title: string, cell: (row: number) => ReactNode): Column<number> => ({
  key: title,
  title,
  value: () => '',
  cell,
});

const shortTitles = { optimum: 'Optimum', sharpe: 'Max. Sharpe', minimum: 'Min. variance' };

/** Each item's weight in some portfolios, and a field for its weight in the reader's mix, which is shown once it is typed. */
export function weightColumns(
  stage: StageProps,
  ids: (keyof typeof shortTitles)[],
  factor: number,
): Column<number>[] {
  const write = format(factor > 1 ? '.1f' : '.3f');
  const edit: Edit = (change) =>
    stage.edit({ ...change, layers: [...union(stage.layers, ['mix'] as const)] });
  const field = (k: number) => (
    <Amount
      label={`Your weight of ${stage.frontiers.names[k]}`}
      factor={factor}
      {...weightProps({ ...stage, edit }, k)}
    />
  );
  const columns = ids.flatMap((id) => {
    const weights = stage.portfolios[id]?.weights;
    const className = id === 'optimum' ? 'accent' : '';
    return weights ? [{ ...column(shortTitles[id], (k) => write(factor * weights[k])), className }] : [];
  });
  return [...columns, column(portfolioNames.mix, field)];
}
