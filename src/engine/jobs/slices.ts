import { eventsOf, type HitRule, type Numbers } from '../../core/data/events';
import { observations } from '../../core/data/dataset';
import { cutSlice } from '../../core/data/slice';
import { assignEvents, isHeldOut, isKnown, type Cut, type Split, type Stage } from '../../core/data/split';
import { Refusal } from '../../core/refusal';

export function split({ data, ...input }: { data: Numbers; split: Split; cut: Cut; seed: number }) {
  const parts = assignEvents(observations(data), eventsOf(data), input.split, input.cut, input.seed);
  if (!parts.some((part) => isKnown(part, 'test')))
    throw new Refusal('This split leaves nothing to train on.');
  return parts;
}

interface SliceInput {
  data: Numbers;
  parts: Uint8Array;
  stage: Stage;
  known: boolean;
  rule: HitRule;
  span?: number;
  timeline: boolean;
}

export function slice({ data, parts, stage, known, rule: { liked, ...rule }, span, timeline }: SliceInput) {
  const trains = (event: number) => isKnown(parts[event], stage);
  if (!known)
    return cutSlice(data, (event) => isHeldOut(parts[event], stage), liked, false, {
      ...rule,
      known: trains,
    });
  const made = cutSlice(data, trains, liked, true, { ...rule, span, timeline });
  if (stage === 'test' && made.feedback === 'ratings' && !made.likes.item.length)
    throw new Refusal(
      `No rating in the training data reaches ${liked}, so nothing is liked. Lower the liked threshold: the highest rating is ${data.scale.max}.`,
    );
  return made;
}
