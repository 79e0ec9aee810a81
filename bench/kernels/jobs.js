// Runs in the page. Each job gives the milliseconds that one side takes for one unit of its work.

import { cutSlice } from '../../src/core/data/slice';
import { transpose } from '../../src/core/data/sparse';
import { fitAls } from '../../src/core/estimators/als';
import { bpr } from '../../src/core/models/bpr';
import { ease } from '../../src/core/models/ease';
import { topFactors } from '../../src/core/models/topFactors';
import { silent } from '../../src/core/progress';
import { seeded } from '../../src/core/random';
import { readDataset } from '../../src/io/read/readDataset';
import { Arena, invert, roundUp } from '../../src/kernels';
import * as textbook from '../../src/testing/textbook';

const [rate, regularisation, ridge] = [0.04, 0.02, 5];
let slice;

function milliseconds(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

const fitBpr = (factors, epochs) =>
  bpr.fit(slice, { factors, rate, regularisation, epochs }, seeded(1), silent);

const jobs = {
  bpr: {
    kernel: ({ factors, epochs }) => milliseconds(() => fitBpr(factors, epochs)) / epochs,
    textbook({ factors }) {
      const { likes } = slice;
      const fitted = fitBpr(factors, 5);
      const userOfRow = new Int32Array(likes.item.length);
      for (let user = 0; user < likes.users; user++)
        userOfRow.fill(user, likes.offsets[user], likes.offsets[user + 1]);
      return milliseconds(() =>
        textbook.bprEpoch(fitted, likes, userOfRow, rate, regularisation, Math.random),
      );
    },
  },

  als: {
    kernel({ factors }) {
      const ends = [];
      const settings = { factors, regularisation: ridge, iterations: 2 };
      fitAls(slice.ratings, settings, 'zero', seeded(1), () => ends.push(performance.now()));
      return ends[1] - ends[0];
    },
    textbook({ factors }) {
      const { item } = fitBpr(factors, 1);
      const byItem = transpose(slice.ratings);
      return milliseconds(() => {
        const user = textbook.ridgeRows(slice.ratings, item, factors, ridge);
        textbook.ridgeRows(byItem, user, factors, ridge);
      });
    },
  },

  top: {
    kernel({ factors, depth }) {
      const fitted = fitBpr(factors, 5);
      return milliseconds(() => topFactors(fitted, slice, depth));
    },
    textbook({ factors, depth }) {
      const fitted = fitBpr(factors, 5);
      return milliseconds(() => textbook.topProducts(fitted, slice.ratings, depth));
    },
  },

  inverse: {
    kernel({ regularisation }) {
      const { items } = slice.likes;
      const gram = textbook.gram(slice.likes, regularisation);
      return milliseconds(() => {
        const arena = new Arena();
        const matrix = arena.matrix(roundUp(items, 8), items);
        for (let row = 0; row < items; row++) {
          arena
            .floats(matrix.at + row * matrix.stride, items)
            .set(gram.subarray(row * items, row * items + row + 1));
        }
        if (typeof invert(arena, matrix, silent) === 'string') throw new Error('The inverse failed.');
      });
    },
    textbook({ regularisation }) {
      const gram = textbook.gram(slice.likes, regularisation);
      return milliseconds(() => textbook.inverse(gram, slice.likes.items));
    },
  },

  ease: {
    kernel: ({ regularisation }) =>
      milliseconds(() => ease.fit(slice, { regularisation, maxItems: Infinity }, seeded(1), silent)),
  },
};

/** Reads the chosen file, and gives its likes as plain arrays for the peers. */
globalThis.load = async () => {
  const [blob] = document.querySelector('input').files;
  const { dataset } = await readDataset([{ path: blob.name, blob }]);
  slice = cutSlice(dataset, () => true, 4, true);
  const { offsets, item, value } = slice.likes;
  return { offsets: [...offsets], item: [...item], value: [...value] };
};

globalThis.time = (job, side, settings) => jobs[job][side](settings);
