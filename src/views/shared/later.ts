import { lazy, type ComponentType } from 'react';

/** A component whose code is fetched when it is first shown. */
export const later = <Props>(load: () => Promise<ComponentType<Props>>) =>
  lazy(async () => ({ default: await load() }));
