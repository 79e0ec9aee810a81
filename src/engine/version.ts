import { version } from '../../package.json';

/** Another version of the engine may give other numbers for the same data and settings. */
export const engineVersion: string = version;
