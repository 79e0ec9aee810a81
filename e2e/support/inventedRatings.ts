/** Synthetic rows of user, item and rating: 40 users who each rate 12 of 30 items. */
export const inventedRatings = Array.from({ length: 480 }, (_, at) => {
  const [user, turn] = [Math.floor(at / 12), at % 12];
  return [user + 1, 1 + ((user * 3 + turn * 7) % 30), 1 + ((user + turn * turn) % 5)];
});

export const csvFile = (name, rows, separator = ',') => ({
  name,
  bytes: rows.map((row) => row.join(separator)).join('\n'),
});
