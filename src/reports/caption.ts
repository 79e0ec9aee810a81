import type { Dataset } from '../core/data/dataset';
import { describeWhatIf } from '../core/data/history';
import { formatB } from '../core/plan/mixes';
import { labelOf } from '../engine/models/listIds';
import { unitsOf } from '../engine/papers/zhang/estimator';
import { protocolOf } from '../engine/protocols/protocolOf';
import { followsPaper, vary, type Study } from '../engine/study';
import type { Pin } from './casePanels';
import { describeSplit } from './wording';

export const datasetName = ({ name, synthetic }: Dataset): string =>
  synthetic ? `${name} (synthetic)` : name;

/** The data, its split and the seed, with the protocol's caveat. */
export function describeProtocol(study: Study): string {
  const data = `Data: ${datasetName(study.dataset)}, ${describeSplit(study)}, seed ${study.settings.seed}.`;
  return [data, protocolOf(study).caveat].filter(Boolean).join(' ');
}

/** Without a user, it describes a figure of all users. */
export function describePin(
  study: Study,
  { user, model, estimator, n, b, history }: Omit<Pin, 'user'> & { user?: string },
): string {
  const method = followsPaper(vary(study, { estimator }))
    ? unitsOf(study).estimator
    : 'risk against the popular list';
  const parts = [user !== undefined && `User ${user}`, labelOf(study, model), method];
  return `${parts.filter(Boolean).join(', ')}, n = ${n}, b = ${b === null ? 'automatic' : formatB(b)}.${history ? ` ${describeWhatIf(history)}.` : ''}`;
}

/** Panels that differ only in their user share one description. */
export function caseCaption(study: Study, pins: Pin[]): string {
  const settings = new Set(pins.map((pin) => describePin(study, { ...pin, user: undefined })));
  const users = pins.map(({ user }, k) => `${user} (${'abcd'[k]})`);
  const panels =
    pins.length === 1
      ? describePin(study, pins[0])
      : settings.size === 1
        ? `Users ${users.join(', ')}; ${[...settings][0]}`
        : pins.map((pin, k) => describePin(study, { ...pin, user: users[k] })).join(' ');
  return `${panels} ${describeProtocol(study)}`;
}
