import { utcFormat } from 'd3';
import type { Dataset } from '../core/data/dataset';
import type { Pin } from './casePanels';
import { protocolOf } from '../engine/protocolOf';
import { labelOf, unitsOf, vary, type Study } from '../engine/study';
import { cutOf } from '../engine/timeline';

export const datasetName = ({ name, synthetic }: Dataset): string =>
  synthetic ? `${name} (synthetic)` : name;

export const formatDay = (seconds: number): string => utcFormat('%-d %b %Y')(new Date(1000 * seconds));

export function describeSplit(study: Study): string {
  const { split, given, fold } = study.settings;
  return {
    time: `timeline cut on ${formatDay(cutOf(study))}`,
    random: 'random 4:1 split',
    latest: 'each user’s latest fifth held out',
    given: `Given-${given}`,
    fold: fold === 'test' ? 'the given test file' : `fold ${fold}`,
  }[split];
}

/** The data, its split and the seed, with the protocol's caveat. */
export function describeProtocol(study: Study): string {
  const data = `Data: ${datasetName(study.dataset)}, ${describeSplit(study)}, seed ${study.settings.seed}.`;
  return [data, protocolOf(study).caveat].filter(Boolean).join(' ');
}

/** Without a user, it describes a figure of all users. */
export function describePin(
  study: Study,
  { user, model, estimator, n, b }: Omit<Pin, 'user'> & { user?: string },
): string {
  const parts = [
    user !== undefined && `User ${user}`,
    labelOf(study, model),
    unitsOf(vary(study, { estimator })).estimator,
  ];
  return `${parts.filter(Boolean).join(', ')}, n = ${n}, b = ${b}.`;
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
