import { lazy, type ComponentType } from 'react';

/** A module's component, whose code is fetched when it is first shown. */
export const later = <Name extends string, Module extends Record<Name, ComponentType<any>>>(
  load: () => Promise<Module>,
  name: Name,
) => lazy(async () => ({ default: (await load())[name] }));
