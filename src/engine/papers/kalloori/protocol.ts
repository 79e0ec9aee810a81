import { printedKalloori } from './printed';
import { papersMethod, type Protocol } from '../../protocols/protocol';

/** Kalloori and Li's Given-N experiment. */
export const kalloori: Protocol = {
  label: 'Kalloori and Li',
  settings: () => ({ ...papersMethod, split: 'given', model: 'cpr' }),
  definedBy: ['liked'],
  printed: (family, { given }) => (family === 'ml-100k' ? printedKalloori('ratings', given) : undefined),
};
