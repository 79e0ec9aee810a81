import { registerSW } from 'virtual:pwa-register';
import { notify } from './session';

/** Copying the whole app would compete with the first plot for the network and the processor. */
const headStart = 3000;

/**
 * Keeps a copy of the app for use without a network. A newer version waits until it is asked for, or until every
 * tab is closed, so that an open page never loses the files that it has yet to load.
 */
export function keepForOffline(): void {
  setTimeout(() => {
    const update = registerSW({
      onNeedRefresh: () =>
        notify('info', 'A new version of Tangency is ready. Your stored work carries over.', {
          label: 'Update',
          run: () => void update(),
        }),
    });
  }, headStart);
}
