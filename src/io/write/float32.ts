/** A stored value without the digits that a 32-bit float invents: −9.95, not −9.949999809. */
export const asWritten = (value: number): number =>
  Number.isInteger(value) ? value : Number(value.toPrecision(7));
