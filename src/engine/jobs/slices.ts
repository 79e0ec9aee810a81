import { cutSlice, type Numbers } from '../../core/data/slice';
import type { Pattern } from '../../core/data/sparse';
import { assignParts, isHeldOut, isKnown, type Cut, type Split, type Stage } from '../../core/data/split';
import { Refusal } from '../../core/refusal';

export function split(input: { rows: Pattern; split: Split; cut: Cut; seed: number }) {
  const parts = assignParts(input.rows, input.split, input.cut, input.seed);
  if (!parts.some((part) => isKnown(part, 'test')))
    throw new Refusal('This split leaves nothing to train on.');
  return parts;
}

export function slice(input: {
  data: Numbers;
  parts: Uint8Array;
  stage: Stage;
  known: boolean;
  liked: number;
}) {
  const { data, parts, stage, known, liked } = input;
  const belongs = known ? isKnown : isHeldOut;
  return cutSlice(data, (row) => belongs(parts[row], stage), liked, known);
}
