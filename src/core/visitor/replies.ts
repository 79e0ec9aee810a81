export const replies = [
  'first',
  'second',
  'equal',
  'first unknown',
  'second unknown',
  'both unknown',
] as const;
export type Reply = (typeof replies)[number];

/** What a visitor said of two items. */
export interface Answer {
  first: number;
  second: number;
  reply: Reply;
}
