// All that is imported here holds up the workers, which load and invent the demo while the page's code is compiled.

import { demo, firstDemo } from '../engine/data/demo';
import { engine, warmWorkers } from '../workers/engine';

/** A module of one function, which returns `i8x16.splat(0)`. */
const simd = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11,
];

/** The newest things that the page uses, and those that can be switched off. */
const needs = {
  'WebAssembly SIMD': globalThis.WebAssembly?.validate(new Uint8Array(simd)),
  'web workers': globalThis.Worker,
  'the Popover API': 'togglePopover' in HTMLElement.prototype,
  'the dialog element': globalThis.HTMLDialogElement,
  BroadcastChannel: globalThis.BroadcastChannel,
  OffscreenCanvas: globalThis.OffscreenCanvas,
  'the array methods of 2023': 'toSorted' in Array.prototype,
  'the CSS selector :has()': CSS.supports('selector(:has(a))'),
};
const lacking = Object.entries(needs).flatMap(([name, present]) => (present ? [] : name));

if (lacking.length) {
  document.getElementById('root')!.textContent =
    `Tangency cannot run in this browser, which lacks ${lacking.join(' and ')}. Update it, or use a current Firefox or Chrome.`;
} else {
  warmWorkers();
  // Whether the demo is wanted is not known until storage answers. A failure shows when it is.
  if (!location.hash) engine.get(demo(firstDemo)).catch(() => {});
  void import('./start');
}
