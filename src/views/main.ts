// All that is imported here holds up the workers, which load and invent the demo while the page's code is compiled.

import { demo, firstDemo } from '../engine/data/demo';
import { engine } from '../workers/engine';

// Whether the demo is wanted is not known until storage answers. A failure shows when it is.
if (!location.hash) engine.get(demo(firstDemo)).catch(() => {});
void import('./start');
