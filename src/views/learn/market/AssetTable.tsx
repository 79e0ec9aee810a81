import { toCsv } from '../../../io/write/table';
import { assetFigures, momentsTable } from '../../../reports/market';
import { CheckField } from '../../shared/controls/fields';
import { Icon } from '../../shared/controls/Icon';
import { Save } from '../../shared/controls/Save';
import { Table, type Column } from '../../shared/Table';
import css from '../sandbox/sandbox.module.css';
import { column, Titled, weightColumns } from '../sandbox/tables';
import { choose, type ShownMarket } from './state';

function figureColumns({ solved, stage }: ShownMarket): Column<number>[] {
  const { columns, held, betas } = solved;
  return [
    ...Object.entries(assetFigures(solved, stage.riskFree)).map(([title, cells]) =>
      column(title, (k) => cells[k]),
    ),
    ...(betas
      ? []
      : weightColumns(stage, [...(held ? [] : (['optimum'] as const)), 'sharpe', 'minimum'], 100)),
  ].map((own) => ({ ...own, cell: (at) => columns.includes(at) && own.cell!(columns.indexOf(at)) }));
}

type AssetTableProps = { names: string[]; without?: number[]; shown?: ShownMarket; stale: boolean };

/** Every asset of the file, to tick, with the figures and weights of those that take part. */
export function AssetTable({ names, without = [], shown, stale }: AssetTableProps) {
  const tick = (at: number, on: boolean) =>
    choose({ without: on ? without.filter((other) => other !== at) : [...without, at] });
  const name = (at: number) => (
    <CheckField checked={!without.includes(at)} onChange={(on) => tick(at, on)}>
      {names[at]}
    </CheckField>
  );
  const tools = (
    <>
      <button
        type="button"
        className="quiet"
        onClick={() => choose({ without: without.length ? undefined : [...names.keys()] })}
      >
        {without.length ? 'Tick all' : 'Untick all'}
      </button>
      <Save
        name="mu-and-sigma.csv"
        disabled={!shown || stale}
        make={() => toCsv(momentsTable(shown!.solved.frontiers))}
      >
        <Icon name="download" /> μ and Σ
      </Save>
    </>
  );
  const columns = [column('Name', name), ...(shown ? figureColumns(shown) : [])];
  return (
    <Titled
      title="Assets"
      note={shown?.solved.betas ? 'all but β in % a year' : 'figures and weights in %'}
      tools={tools}
    >
      <Table label="Table of assets" className={css.assetTable} rows={[...names.keys()]} columns={columns} />
    </Titled>
  );
}
