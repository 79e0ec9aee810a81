const thing =
  '(item|lineitem|movie|film|product|book|song|track|artist|anime|game|business|joke|video|recipe|app|article)';
const side = `(${thing}|option|alternative|model|system|response|candidate|image)`;

/** The headings that name each role, in lower case without punctuation. Earlier patterns win. */
const headings = {
  user: [
    /^(user|customer|cust|reviewer|member|rater|voter|judge|person|participant|respondent|visitor|u)(id|idx|index|no)?$/,
    /^(username|profilename|sessionid)$/,
    /^(client|buyer|shopper)(id|no)?$|^(customer|client)(code|number)$/,
    /^(userpseudo|fullvisitor|anonymous|distinct)id$/,
  ],
  item: [
    new RegExp(`^${thing}(id|idx|index|no)$`),
    new RegExp(`^(${thing}|iid|asin|parentasin|isbn|sku)$`),
    /^(stock|product|item|article|lineitem)(code|number|sku)$/,
  ],
  rating: [
    new RegExp(`^(${thing}|user|star|my|your)?ratings?$`),
    /^(stars?|score|overall|value|rate|grade|label|liked?)$/,
    /^(is)?(recommended|liked)$|^votedup$/,
  ],
  count: [/^(weight|(play|listen|view|click|purchase)?counts?|plays|listens|views|clicks)$/],
  quantity: [/^(lineitem|product|item|order)?(quantity|qty|units)(ordered|sold)?$/],
  kind: [/^(event|action|behaviou?r|interaction|activity)(type|name|kind)?$/],
  status: [/^(order|financial|payment|transaction|invoice)(status|state)$/, /^status$/],
  time: [
    /^(timestamp|ts|unix(review)?time|datetime|(rated|created)(at|on))$/,
    /^(rating|review)?date$/,
    /^time$/,
    /^(event|invoice|order|purchase|transaction|t)(date|time|datetime|timestamp|stamp|dat)$/,
  ],
  title: [
    new RegExp(`^${thing}?title$`),
    new RegExp(`^${thing}name$`),
    /^name$/,
    new RegExp(`^${thing}?description$`),
  ],
  genres: [new RegExp(`^${thing}?genres?$`)],
  category: [new RegExp(`^${thing}?category(name|code)?$`), /^(categoryid|department|producttype)$/],
  price: [new RegExp(`^(${thing}|unit)?price$`)],
  item1: [new RegExp(`^(${side}(id)?[1ai](id)?|(left|first)${side}?(id)?)$`)],
  item2: [new RegExp(`^(${side}(id)?[2bj](id)?|(right|second)${side}?(id)?)$`)],
  winner: [new RegExp(`^(winner|preferred|chosen|better)${side}?(id)?$`)],
  loser: [new RegExp(`^(loser|rejected|worse)${side}?(id)?$`)],
  outcome: [/^(outcome|result)$/],
  margin: [/^(margin|difference|diff|signedscore)$/],
  control: [/^(is)?control$/],
};

/** Headings that describe the user of a row. */
const userAttribute =
  /^(user|customer)?(country|region|state|city|segment|tier|plan|gender|sex|age(group|band)?|occupation|language)$/;

type SingleRole = keyof typeof headings;
const singleRoles = Object.keys(headings) as SingleRole[];

/** Any number of columns may be an `attribute` of the user. */
export type ColumnRole = SingleRole | 'attribute';
export const columnRoles: ColumnRole[] = [...singleRoles, 'attribute'];

/** The position of each role that a table has. */
export type Columns = Partial<Record<SingleRole, number>>;

/** Drops RecBole's `:type`, a unit in brackets, letter case and punctuation. */
export const plainHeading = (heading: string): string =>
  heading
    .toLowerCase()
    .replace(/:(token|float)(_seq)?$|\(.*\)$/, '')
    .replace(/[^\p{L}\p{N}]/gu, '');

export function namedColumns(header: string[]): Columns {
  const plain = header.map(plainHeading);
  const columns: Columns = {};
  for (const role of singleRoles) {
    const positions = headings[role].map((pattern) => plain.findIndex((name) => pattern.test(name)));
    const position = positions.find((at) => at >= 0);
    if (position !== undefined) columns[role] = position;
  }
  // "Film 1" and "Film 2" are the sides of a comparison only if there is no "Film 3".
  const first = plain[columns.item1 ?? -1] ?? '';
  const third = first.replace(/[1a](?=(id)?$)/, (side) => (side === 'a' ? 'c' : '3'));
  if (third !== first && plain.includes(third)) {
    delete columns.item1;
    delete columns.item2;
  }
  return columns;
}

export const namesTime = (heading: string): boolean => headings.time.some((pattern) => pattern.test(heading));

export const listedColumns = (roles: readonly (ColumnRole | '-')[]): Columns =>
  Object.fromEntries(roles.flatMap((role, at) => (role === '-' || role === 'attribute' ? [] : [[role, at]])));

/** Whether a row is one rating, event or comparison, as opposed to a matrix's row or a list. */
export const hasRoles = ({ item, item1, winner }: Columns): boolean =>
  (item ?? item1 ?? winner) !== undefined;

/** The inverse of `listedColumns`. The header shows which of the other columns are attributes. */
export function rolesOf(columns: Columns, header: string[] = []): (ColumnRole | '-')[] {
  const roles: ColumnRole[] = [];
  for (const at of attributeColumns(header)) roles[at] = 'attribute';
  // A title that stands for the item is the item.
  for (const role of singleRoles.toReversed()) if (columns[role] !== undefined) roles[columns[role]] = role;
  return Array.from(roles, (role) => role ?? '-');
}

/** The positions of the users' attributes, by the roles if they are given and otherwise by heading. */
export const attributeColumns = (header: string[], roles?: readonly string[]): number[] =>
  (roles ?? header).flatMap((name, at) =>
    (roles ? name === 'attribute' : userAttribute.test(plainHeading(name))) ? at : [],
  );
