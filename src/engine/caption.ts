import type { Dataset } from '../core/data/dataset';
import type { Pin } from './casePanels';
import { labelOf, type Study } from './study';

export const datasetName = ({ name, synthetic }: Dataset): string =>
  synthetic ? `${name} (synthetic)` : name;

/** The data, its split and the seed, with the caveat that belongs to the `zhang` preset. */
export function describeProtocol({ dataset, settings }: Study): string {
  const split = {
    random: 'random 4:1 split',
    latest: 'latest fifth held out',
    given: `Given-${settings.given}`,
    fold: `fold ${settings.fold}`,
  }[settings.split];
  const caveat =
    settings.preset === 'zhang'
      ? ' The zhang preset’s settings were picked with the paper’s test figures in view.'
      : '';
  return `Data: ${datasetName(dataset)}, ${split}, seed ${settings.seed}.${caveat}`;
}

/** Without a user, it describes a figure of all users. */
export function describePin({ user, model, estimator, n, b }: Omit<Pin, 'user'> & { user?: string }): string {
  const parts = [user !== undefined && `User ${user}`, labelOf(model), `${estimator} estimator`];
  return `${parts.filter(Boolean).join(', ')}, n = ${n}, b = ${b}.`;
}

/** Panels that differ only in their user share one description. */
export function caseCaption(study: Study, pins: Pin[]): string {
  const settings = new Set(pins.map((pin) => describePin({ ...pin, user: undefined })));
  const users = pins.map(({ user }, k) => `${user} (${'abcd'[k]})`);
  const panels =
    pins.length === 1
      ? describePin(pins[0])
      : settings.size === 1
        ? `Users ${users.join(', ')}; ${[...settings][0]}`
        : pins.map((pin, k) => describePin({ ...pin, user: users[k] })).join(' ');
  return `${panels} ${describeProtocol(study)}`;
}
