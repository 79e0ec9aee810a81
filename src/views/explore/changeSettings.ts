import type { Settings } from '../../engine/settings';
import { useView } from '../../state/view';

/** Changes settings and stays with the user on screen, who may only have been the example for the old ones. */
export const changeSettings = (user: string, change: Partial<Settings>): void =>
  useView.setState(({ settings }) => ({ user, settings: { ...settings, ...change } }));
