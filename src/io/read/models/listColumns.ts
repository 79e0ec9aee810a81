import { range } from 'd3';
import { Refusal } from '../../../core/refusal';
import { namedColumns, plainHeading } from '../columns';
import { isNumeric } from '../tables/numbers';
import { Ambiguity, choice, excerptOf } from '../doubts/question';
import { sampleColumn, type Table } from '../tables/table';
import { listRoles, type ImportOptions, type ListRole } from './importOptions';
import { columnNamed } from './modelFiles';

/** The position of each role that a table of lists has. */
export type ListColumns = Record<'user' | 'item', number> & Partial<Record<ListRole, number>>;

const mostChoices = 6;

/** Headings that only a model writes. */
export const predicted =
  /^(pred(ict(ed|ion))?|est(imated?)?)(rating|score)?$|^(rating|score)(pred(icted)?|hat)$/;

const rolesOf = ({ width }: Table, columns: ListColumns) =>
  range(width).map((at) => listRoles.find((role) => columns[role] === at) ?? '-');

/** The choices are the columns of numbers: whole numbers may be ranks or scores, which sort in opposite directions. */
function whichRanks(table: Table, cause: string, known: ListColumns, candidates: number[]) {
  const choices = candidates.flatMap((at) => {
    const name = table.header?.[at] ? `“${table.header[at]}”` : `Column ${at + 1}`;
    const whole = sampleColumn(table, at).every((cell) => Number.isInteger(Number(cell)));
    const as = (role: ListRole, label: string) =>
      choice<ImportOptions>(`${name} is the ${label}`, {
        modelColumns: rolesOf(table, { ...known, [role]: at }),
      });
    return [...(whole ? [as('rank', 'rank, lowest first')] : []), as('score', 'score, highest first')];
  });
  return new Ambiguity({
    cause: `${table.source.path} ${cause} Column ${known.user + 1} is taken for the user, and column ${known.item + 1} for the item.`,
    file: excerptOf(table),
    choices: choices.slice(0, mostChoices),
  });
}

function byHeadings(table: Table): ListColumns {
  const { header = [], width } = table;
  // A TREC run has the constant Q0 between its query and its document.
  const trec = !table.header && sampleColumn(table, 1).every((cell) => cell === 'Q0');
  const { user = 0, item = trec ? 2 : 1, rating, time } = namedColumns(header);
  const [rank, mu, sigma] = [/^(rank|position)$/, /^(mu|μ)$/, /^(sigma|σ)$/].map((name) =>
    columnNamed(table, name),
  );
  const known = { user, item, rank, mu, sigma };
  const scores = range(header.length).filter((at) => {
    const name = plainHeading(header[at]);
    return name === 'score' || predicted.test(name);
  });
  if (rank !== undefined || scores.length === 1) return { ...known, score: scores[0] ?? rating ?? mu };
  if (scores.length) throw whichRanks(table, 'has several columns of scores.', known, scores);

  const numbers = range(width).filter(
    (at) =>
      ![user, item, mu, sigma, time].includes(at) &&
      header[at] !== '' &&
      sampleColumn(table, at).every(isNumeric),
  );
  if (!numbers.length) return { ...known, score: rating ?? mu };
  const [only] = numbers;
  const plainly = table.header
    ? only === rating
    : sampleColumn(table, only).some((cell) => /\.\d*[1-9]/.test(cell));
  if (numbers.length === 1 && plainly) return { ...known, score: only };
  throw whichRanks(table, 'does not say which column ranks the items.', known, numbers);
}

function asNamed({ source, width }: Table, roles: NonNullable<ImportOptions['modelColumns']>): ListColumns {
  const named = roles.filter((role) => role !== '-');
  if (roles.length > width)
    throw new Refusal(`${source.path} has ${width} columns, but ${roles.length} were named.`);
  if (!named.includes('user') || !named.includes('item') || new Set(named).size < named.length)
    throw new Refusal(`Name one column of ${source.path} “user” and one “item”, and give no role twice.`);
  const columns = Object.fromEntries(named.map((role) => [role, roles.indexOf(role)])) as ListColumns;
  return { score: columns.mu, ...columns };
}

export function listColumns(table: Table, { modelColumns }: ImportOptions): ListColumns {
  const columns = modelColumns ? asNamed(table, modelColumns) : byHeadings(table);
  if ((columns.mu === undefined) !== (columns.sigma === undefined))
    throw new Refusal(`${table.source.path} has only one of "mu" and "sigma"; estimates need both.`);
  return columns;
}
