import { Outcome } from '../../core/measures/outcomes';
import type { Palette } from '../parts/look';
import type { MarkShape } from '../parts/Mark';
import { layOutKey } from '../parts/marks';

/** The colour and shape of each `Outcome`. */
export const outcomeLooks: { colour: keyof Palette; shape: MarkShape }[] = [
  { colour: 'personalized', shape: 'circle' },
  { colour: 'muted', shape: 'diamond' },
  { colour: 'popular', shape: 'square' },
  { colour: 'faint', shape: 'circle' },
  { colour: 'grid', shape: 'circle' },
];

const keyOrder = [Outcome.personalized, Outcome.popular, Outcome.tie, Outcome.bothMissed, Outcome.unscored];

/** What the colours of a crowd or of a bar mean, in lines no wider than `width`. `names` are by `Outcome`. */
export const outcomeKey = (names: string[], width: number, shown = keyOrder.length) =>
  layOutKey(
    keyOrder.slice(0, shown).map((outcome) => ({
      name: names[outcome],
      tone: outcomeLooks[outcome].colour,
      shape: outcomeLooks[outcome].shape,
    })),
    width,
  );
