import type { Protocol } from './protocol';

/** Tangency's own question: what should be served on this data? */
export const advice: Protocol = {
  label: 'What to serve',
  settings: () => ({}),
  definedBy: [],
};
