/** From the shallowest kind of event to the deepest. A kind that none of them names lies between views and carts. */
const funnel = [
  /impression|shown/,
  /view|click|visit|detail|browse|^pv$/,
  /^$/,
  /like|fav|wish|save|bookmark/,
  /cart|basket|bag/,
  /checkout/,
  /purchase|buy|bought|order|transaction|sale|conver/,
];
const UNKNOWN_DEPTH = 2;

/** Whether a kind of event, or an order's status, says that it came to nothing. */
export const didNotHappen = (word: string): boolean =>
  /cancel|fail|void|declin|reject|denied|error|expired|abandon|unpaid|chargeback|fraud|refunded|returned/.test(
    word,
  ) && !word.includes('partial');

function depthOf(kind: string): number {
  if (didNotHappen(kind)) return UNKNOWN_DEPTH;
  const depth = funnel.findLastIndex((pattern) => pattern.test(kind));
  return depth < 0 ? UNKNOWN_DEPTH : depth;
}

export const isKnownKind = (kind: string): boolean =>
  kind.length <= 20 && (depthOf(kind) !== UNKNOWN_DEPTH || /^(play|watch|listen)/.test(kind));

/** Kinds of event that take interest back. */
export const isWithdrawal = (kind: string): boolean =>
  /remove|delete|return|refund|cancel|dislike|unlike|unfav|thumbs?.?down|^(skip|hide)/.test(kind);

export const isPurchase = (kind: string): boolean => depthOf(kind) === funnel.length - 1;

/** Those withdrawals that take a purchase back. */
export const isReturn = (kind: string): boolean =>
  /^(?!.*(subscri|cart|visit)).*(return|refund|cancel)/.test(kind);

/** The kinds that occur, by index, from the shallowest. Among equally deep kinds the rarer is the deeper, as in any funnel. */
export const byDepth = (kinds: string[], counts: ArrayLike<number>): number[] =>
  [...kinds.keys()]
    .filter((at) => counts[at])
    .sort(
      (a, b) =>
        depthOf(kinds[a]) - depthOf(kinds[b]) || counts[b] - counts[a] || (kinds[a] < kinds[b] ? -1 : 1),
    );
