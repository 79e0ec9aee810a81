import * as v from 'valibot';
import type { WhatIf } from '../core/data/history';
import { defineViewPart } from './viewPart';

const count = v.pipe(v.number(), v.integer(), v.minValue(0));

export const whatIfSchema = v.partial(
  v.object({ first: count, struck: v.array(count), added: v.array(v.string()) }),
);

/** The change that Explore makes to one user's history. */
export const askedWhatIf = defineViewPart<{ user?: string; change?: WhatIf }>(
  'explore',
  v.partial(v.object({ user: v.string(), change: whatIfSchema })),
  {},
);

/** A change that changes nothing is none. */
export function askWhatIf(user: string, change: WhatIf = {}): void {
  const changes = change.first !== undefined || change.struck?.length || change.added?.length;
  askedWhatIf.set(changes ? { user, change } : { user: undefined, change: undefined });
}
