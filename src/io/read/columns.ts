const thing =
  '(item|movie|film|product|book|song|track|artist|anime|game|business|joke|video|recipe|app|article)';
const side = `(${thing}|option|alternative)`;

/** The headings that name each role, in lower case without punctuation. Earlier patterns win. */
const headings = {
  user: [
    /^(user|customer|cust|reviewer|member|rater|voter|judge|person|participant|respondent|visitor|u)(id|idx|index|no)?$/,
    /^(username|profilename|sessionid)$/,
  ],
  item: [new RegExp(`^${thing}(id|idx|index|no)$`), new RegExp(`^(${thing}|iid|asin|parentasin|isbn|sku)$`)],
  rating: [
    new RegExp(`^(${thing}|user|star)?ratings?$`),
    /^(stars?|score|overall|value|rate|grade|label|liked?)$/,
  ],
  count: [/^(weight|(play|listen|view|click|purchase)?counts?|plays|listens|views|clicks|quantity)$/],
  time: [
    /^(timestamp|ts|unix(review)?time|datetime|(rated|created)(at|on))$/,
    /^(rating|review)?date$/,
    /^time$/,
  ],
  title: [new RegExp(`^${thing}?title$`), new RegExp(`^${thing}?name$`)],
  item1: [new RegExp(`^(${side}(id)?[1ai](id)?|(left|first)${side}?(id)?)$`)],
  item2: [new RegExp(`^(${side}(id)?[2bj](id)?|(right|second)${side}?(id)?)$`)],
  winner: [new RegExp(`^(winner|preferred|chosen|better)${side}?(id)?$`)],
  loser: [new RegExp(`^(loser|rejected|worse)${side}?(id)?$`)],
  outcome: [/^(outcome|result)$/],
  margin: [/^(margin|difference|diff|signedscore)$/],
  control: [/^(is)?control$/],
};

export type ColumnRole = keyof typeof headings;
export const columnRoles = Object.keys(headings) as ColumnRole[];

/** The position of each role that a table has. */
export type Columns = Partial<Record<ColumnRole, number>>;

/** Drops RecBole's `:type`, a unit in brackets, letter case and punctuation. */
export const plainHeading = (heading: string): string =>
  heading
    .toLowerCase()
    .replace(/:(token|float)(_seq)?$|\(.*\)$/, '')
    .replace(/[^\p{L}\p{N}]/gu, '');

export function namedColumns(header: string[]): Columns {
  const plain = header.map(plainHeading);
  const columns: Columns = {};
  for (const role of columnRoles) {
    const positions = headings[role].map((pattern) => plain.findIndex((name) => pattern.test(name)));
    const position = positions.find((at) => at >= 0);
    if (position !== undefined) columns[role] = position;
  }
  return columns;
}

export const listedColumns = (roles: readonly (ColumnRole | '-')[]): Columns =>
  Object.fromEntries(roles.flatMap((role, at) => (role === '-' ? [] : [[role, at]])));
