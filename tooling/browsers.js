import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** @param {string[]} names */
const onPath = (names) =>
  names
    .flatMap((name) => (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name)))
    .find(existsSync);

/** From the setting or the PATH, where the headless shell is quickest; if there is none, Playwright's own is used. */
export const chromiumPath =
  process.env.TANGENCY_CHROMIUM ??
  onPath(['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome']);

export const firefoxPath = process.env.TANGENCY_FIREFOX ?? onPath(['firefox-esr', 'firefox']);
