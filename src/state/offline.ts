import { registerSW } from 'virtual:pwa-register';
import { dismiss, notify } from './session';

/** Copying the whole app would compete with the first plot for the network and the processor. */
const headStart = 3000;

const ready = 'A new version of Tangency is ready. Your stored work carries over.';
const reload = () => location.reload();

/**
 * Keeps a copy of the app for use without a network. A newer version waits until it is asked for, or until every
 * tab is closed, so that an open page never loses the files that it has yet to load. Only the tab that asks reloads.
 */
export function keepForOffline(): void {
  setTimeout(() => {
    let asked = false;
    function taken(): void {
      if (asked) return reload();
      dismiss(ready);
      notify(
        'info',
        'Tangency was updated in another tab. Reload this one when it suits you.',
        { label: 'Reload', run: reload },
        true,
      );
    }
    const update = registerSW({
      // Its own reload would come in every tab but one on its first visit.
      onNeedReload() {},
      onNeedRefresh() {
        navigator.serviceWorker.addEventListener('controllerchange', taken);
        function run(): Promise<void> {
          asked = true;
          return update();
        }
        notify('info', ready, { label: 'Update', run }, true);
      },
    });
  }, headStart);
}
