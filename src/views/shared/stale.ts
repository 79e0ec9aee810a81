import { createContext } from 'react';

/** True around results that no longer answer the settings on screen. Their exports wait. */
export const Stale = createContext(false);
