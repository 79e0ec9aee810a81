import { InvalidArgumentError, Option, type Command } from 'commander';
import { modelSpec } from '../api/files';
import type { ByImport } from '../api/models';
import { defaultWorkers } from '../api/nodeEngine';
import { protocols } from '../engine/protocols/protocols';
import { listIds } from '../engine/settings/settingsSchema';
import { listRoles, shiftedSides, tieOrders } from '../io/read/models/importOptions';
import { withReadOptions } from './readOptions';

const repeated = (value: string, earlier: string[] = []) => [...earlier, value];

const oneOf = (words: readonly string[]) => (text: string) => {
  if (!words.includes(text)) throw new InvalidArgumentError(`“${text}” is none of ${words.join(', ')}.`);
  return text;
};

const named =
  (parse: (text: string) => unknown) =>
  (spec: string, earlier: ByImport<unknown> = []) => {
    const { name, path: text } = modelSpec(spec);
    return [...earlier, { name, value: parse(text) }];
  };

const withModelOptions = (command: Command): Command =>
  command
    .option(
      '--model <model>',
      `${listIds.join(', ')}, or [NAME=]PATH of one trained on train; the first is the personal model`,
      repeated,
    )
    .option(
      '--fit-model <model>',
      '[NAME=]PATH of a model trained on fit; it joins the --model of that name',
      repeated,
    )
    .option(
      '--model-columns <roles>',
      `[NAME=]ROLES of the columns of imported lists, with commas between: ${listRoles.join(', ')} or -`,
      named((text) => text.split(',').map(oneOf([...listRoles, '-']))),
    )
    .option(
      '--model-order <order>',
      `[NAME=]${tieOrders.join(' or ')}: what orders equal scores in imported lists`,
      named(oneOf(tieOrders)),
    )
    .option(
      '--model-from-zero <sides>',
      `[NAME=]${shiftedSides.join(', ')}: whose imported ids are one less than the dataset’s`,
      named(oneOf(shiftedSides)),
    );

export function number(text: string): number {
  if (!text.trim() || Number.isNaN(Number(text))) throw new InvalidArgumentError('It must be a number.');
  return Number(text);
}

/** An ISO date, with a time of day in UTC unless it names a zone, or seconds since 1970. */
function moment(text: string): number {
  if (/^\d{9,}(\.\d+)?$/.test(text)) return Number(text);
  const [, day, time = '00:00', zone = 'Z'] =
    /^(\d{4}-\d\d-\d\d)(?:[T ]([\d:.]+)(Z|[+-][\d:]+)?)?$/.exec(text) ?? [];
  const seconds = Date.parse(`${day}T${time}${zone}`) / 1000;
  if (Number.isNaN(seconds) || !new Date(day).toISOString().startsWith(day))
    throw new InvalidArgumentError('It must be a date such as 2024-03-01, or 2024-03-01T12:00.');
  return seconds;
}

export function count(text: string): number {
  if (!/^[1-9]\d?$/.test(text)) throw new InvalidArgumentError('It must be a whole number from 1 to 99.');
  return Number(text);
}

function cap(text: string, earlier = {}): Record<string, number> {
  const [, attribute, most] = /^(.+)=(\d+)$/.exec(text) ?? [];
  if (!attribute) throw new InvalidArgumentError('It must be an attribute and a number, such as category=2.');
  return { ...earlier, [attribute]: Number(most) };
}

export const withStudyOptions = (command: Command): Command =>
  withModelOptions(withReadOptions(command))
    .option('--preset <name>', `a protocol: ${Object.keys(protocols).join(', ')}`)
    .option(
      '--settings <file>',
      'settings as the page exports them; flags beat the file, which beats the preset',
    )
    .addOption(
      new Option('--fold <name>', 'a split that came with the data, such as u1').conflicts([
        'test',
        'given',
        'split',
      ]),
    )
    .addOption(
      new Option('--given <n>', 'train on n rows of each user')
        .argParser(number)
        .conflicts(['test', 'split']),
    )
    .addOption(
      new Option('--split <kind>', 'one cut in time for all users, at random, or each user’s latest fifth')
        .choices(['time', 'random', 'latest'])
        .conflicts('test'),
    )
    .addOption(
      new Option('--cut-at <date>', 'where the timeline is cut, such as 2024-03-01 (UTC)')
        .argParser(moment)
        .conflicts(['test', 'fold', 'given']),
    )
    .option('--goal <kinds>', 'the kinds of event that count as a hit; by default the deepest')
    .option(
      '--count-repeats',
      'on a timeline, what a user has had can be a hit again; the default from half repeats on',
    )
    .option('--no-count-repeats', 'only what is new to a user is a hit')
    .option('--tune', 'search each model’s grid on validation data; the default')
    .option('--no-tune', 'use the models’ settings as they stand')
    .option('--seed <n>', 'for the split and the models', number)
    .option('--n <n>', 'list length, from 2 to 50', number)
    .option('--b <x>', 'risk aversion, above 0; by default, chosen on validation data', number)
    .option('--liked <rating>', 'the lowest rating that counts as liked', number)
    .option('--long-only', 'in the paper’s method, allow no negative weights')
    .option(
      '--estimator <name>',
      'learned, which weighs risk against the popular list, or paper, as in Zhang et al.',
    )
    .option('--baseline <model>', 'a model or an import’s name to stand in for the popular list')
    .option(
      '--exclude <items>',
      'items never to recommend: ids with commas between, or a file of them',
      repeated,
    )
    .option(
      '--max-per <cap>',
      'the most items of a list that may share an attribute, such as category=2',
      cap,
    )
    .option('--workers <n>', 'threads to use; the results do not depend on it', count, defaultWorkers)
    .option('--json', 'print JSON');
