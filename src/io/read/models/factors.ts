import { Refusal } from '../../../core/refusal';
import { namedColumns } from '../columns';
import { idReader, isNumeric } from '../tables/numbers';
import { sampleColumn } from '../tables/table';
import type { IdMatcher } from './idMatcher';
import { columnNamed, modelNumber, tablesOf, type ModelFile } from './modelFiles';

const MOST_FACTORS = 2048;

/** One side's factors, by the dataset's indices. A row is an id and then numbers, in cells or as one `[…]`. */
export async function readFactors(file: ModelFile, ids: IdMatcher, advance: (bytes: number) => void) {
  const side = file.holds === 'user' ? 'user' : 'item';
  let size = 0;
  let factors = new Float32Array();
  let bias: Float32Array | undefined;
  const filled = new Uint8Array(ids.has.length);
  for await (const table of tablesOf(file)) {
    // Without a named id, it is the first column, or the index that pandas puts last in Parquet.
    const unnamed = table.headed ? Math.max(0, table.header?.indexOf('') ?? 0) : 0;
    const key = namedColumns(table.header ?? [])[side] ?? columnNamed(table, /^id$/) ?? unnamed;
    const biasAt = columnNamed(table, /^(user|item)?(bias|intercept)$/);
    const keys = sampleColumn(table, key);
    if (keys.some((id) => isNumeric(id) && !Number.isInteger(Number(id)))) {
      throw new Refusal(`${table.source.path} has no ids. Put each ${side}'s id before its factors.`);
    }
    const idOf = idReader(keys);
    await table.each((cells) => {
      const id = idOf(cells[key] ?? '');
      let texts = cells.filter((_, at) => at !== key && at !== biasAt && table.header?.[at] !== '');
      while (texts.at(-1) === '' && texts.length > size) texts.pop();
      if (texts[0]?.startsWith('[')) texts = texts.join(',').match(/[^\s,[\]]+/g) ?? [];
      if (!size) {
        size = texts.length;
        if (!size || size > MOST_FACTORS)
          throw new Refusal(`${side} ${id} has ${size} factors; from 1 to ${MOST_FACTORS} are allowed.`);
        factors = new Float32Array(size * filled.length);
      }
      if (texts.length !== size) {
        throw new Refusal(
          `the factors are of unequal length: ${side} ${id} has ${texts.length}, and the first ${side} has ${size}.`,
        );
      }
      const at = ids.find(id);
      if (at === undefined) return;
      if (filled[at]++) throw new Refusal(`${side} ${id} has a second row of factors.`);
      factors.set(
        texts.map((text, k) => modelNumber(text, `factor ${k + 1} of ${side} ${id}`)),
        at * size,
      );
      if (biasAt !== undefined)
        (bias ??= new Float32Array(filled.length))[at] = modelNumber(
          cells[biasAt],
          `the bias of ${side} ${id}`,
        );
    }, advance);
  }
  return { size, factors, bias };
}
