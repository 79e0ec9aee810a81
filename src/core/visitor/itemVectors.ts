import { mean, range } from 'd3';
import { EigenvalueDecomposition, Matrix } from 'ml-matrix';
import { itemCounts, rowCount, type Ratings } from '../data/sparse';
import { dot } from '../portfolio/moments';
import { difference } from '../pairwise/laplace';

/** A vector for each item, all of one length. */
export type Vectors = number[][];

/** Moves the mean of the `anchors`' vectors to 0. */
export function centred(vectors: Vectors, anchors: number[]): Vectors {
  const centre = vectors[0].map((_, k) => mean(anchors, (item) => vectors[item][k]) ?? 0);
  return vectors.map((vector) => difference(vector, centre));
}

/** The root mean square length of the `anchors`' vectors, or 1 where they are all 0. */
export const typicalLength = (vectors: Vectors, anchors: number[]): number =>
  Math.sqrt(mean(anchors, (item) => dot(vectors[item], vectors[item])) ?? 0) || 1;

function addTo(total: number[], factor: number, vector: number[]): void {
  for (let k = 0; k < total.length; k++) total[k] += factor * vector[k];
}

/** How a table's columns are made comparable: by their spread, or by how many entries they have. */
type Likeness = 'correlation' | 'covariance';

/** Each column's mean over the users who have a row, and the factor that makes it comparable. Gaps count as 0. */
function columnScales(table: Ratings, likeness: Likeness) {
  const users = range(table.users).filter((user) => rowCount(table, user)).length || 1;
  const [means, squares] = [new Float64Array(table.items), new Float64Array(table.items)];
  table.item.forEach((item, row) => {
    means[item] += table.value[row] / users;
    squares[item] += table.value[row] ** 2;
  });
  const counts = itemCounts(table);
  const scales = squares.map((square, item) => {
    const spread = square - users * means[item] ** 2;
    return spread > 1e-9 * square ? 1 / Math.sqrt(likeness === 'correlation' ? spread : counts[item]) : 0;
  });
  return { users, means, scales };
}

/**
 * Up to `size` principal axes of the `anchors`' columns, less what all anchors have in common. Axes of correlation
 * are unit eigenvectors. Axes of covariance are as long as their standard deviation without the noise, which is taken
 * to be the variance along the first axis that is left out. Any other item is placed by its products with the anchors
 * (Nyström's method), summed through the users so that they are never stored.
 */
export function principalVectors(
  table: Ratings,
  anchors: number[],
  size: number,
  likeness: Likeness,
): Vectors {
  const { offsets, item, value } = table;
  const { users, means, scales } = columnScales(table, likeness);
  const place = new Int32Array(table.items).fill(-1);
  anchors.forEach((anchor, k) => (place[anchor] = k));
  const anchorRows = (user: number) =>
    range(offsets[user], offsets[user + 1]).filter((row) => place[item[row]] >= 0);

  const products = anchors.map((one) =>
    Float64Array.from(anchors, (other) => -users * means[one] * means[other]),
  );
  for (let user = 0; user < table.users; user++) {
    const rows = anchorRows(user);
    for (const row of rows) {
      const own = products[place[item[row]]];
      for (const other of rows) own[place[item[other]]] += value[row] * value[other];
    }
  }
  const anchorScales = anchors.map((anchor) => scales[anchor]);
  const scaled = new Matrix(products).mulRowVector(anchorScales).mulColumnVector(anchorScales);
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(
    scaled.center('row').center('column'),
    { assumeSymmetric: true },
  );
  const found = [...realEigenvalues.entries()]
    .filter(([, eigenvalue]) => eigenvalue > 1e-6)
    .sort((a, b) => b[1] - a[1]);
  const [axes, noise] = [found.slice(0, size), found[size]?.[1] ?? 0];
  const length = (eigenvalue: number) => (likeness === 'correlation' ? 1 : Math.sqrt(eigenvalue - noise));
  const loadings = anchorScales.map((scale, k) =>
    axes.map(
      ([axis, eigenvalue]) => (scale * eigenvectorMatrix.get(k, axis) * length(eigenvalue)) / eigenvalue,
    ),
  );

  const zero = () => axes.map(() => 0);
  const meanUser = zero();
  anchors.forEach((anchor, k) => addTo(meanUser, means[anchor], loadings[k]));
  const vectors = range(table.items).map(zero);
  for (let user = 0; user < table.users; user++) {
    const own = meanUser.map((coordinate) => -coordinate);
    for (const row of anchorRows(user)) addTo(own, value[row], loadings[place[item[row]]]);
    for (let row = offsets[user]; row < offsets[user + 1]; row++)
      addTo(vectors[item[row]], value[row] * scales[item[row]], own);
  }
  return centred(vectors, anchors);
}
