export const listRoles = ['user', 'item', 'score', 'rank', 'mu', 'sigma'] as const;
export type ListRole = (typeof listRoles)[number];

export const tieOrders = ['rows', 'ids'] as const;
export const shiftedSides = ['none', 'users', 'items', 'both'] as const;

/** What a model's files leave open. Each has the name of its flag. */
export interface ImportOptions {
  /** The role of each column of a table of lists, or `-` for none. */
  modelColumns?: (ListRole | '-')[];
  /** What orders the items that have one rank and score. */
  modelOrder?: (typeof tieOrders)[number];
  /** Whose ids are one less than the dataset's. */
  modelFromZero?: (typeof shiftedSides)[number];
}
