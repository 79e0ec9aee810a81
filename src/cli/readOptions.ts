import { Option, type Command } from 'commander';
import { dirt, separators } from '../io/read/options';

const separatorNamed = (name: string) =>
  (name === '\\t'
    ? '\t'
    : Object.entries(separators).find(([, label]) => label === name || label === `${name}s`)?.[0]) ?? name;

const numeric = (text: string) => (text.trim() ? Number(text) : NaN);

/** The flags that correct how files are read. Each is the `ReadOptions` entry of the same name. */
export function withReadOptions(command: Command): Command {
  const flags = [
    new Option('--test <file>', 'a file that holds the test set'),
    new Option('--columns <roles>', 'roles by position, as user,item,rating,time; - skips one').argParser(
      (text) => text.split(',').map((role) => role.trim()),
    ),
    new Option('--separator <text>', 'between cells: tab, comma, semicolon, bar, space or ::').argParser(
      separatorNamed,
    ),
    new Option('--header', 'the first row names the columns'),
    new Option('--no-header', 'the first row is data'),
    new Option(
      '--layout <layout>',
      'rows (one for each rating), or one for each user: matrix, lists or rankings',
    ),
    new Option('--encoding <name>', 'of text files, as windows-1252 or utf-16le'),
    new Option('--decimal <mark>', 'the decimal mark, . or ,'),
    new Option('--dates <order>', 'day-first or month-first'),
    new Option('--feedback <kind>', 'what the values are: ratings, counts or likes'),
    new Option('--scale <min,max>', 'the lowest and highest rating').argParser((text) =>
      text.split(',').map(numeric),
    ),
    new Option('--missing <value>', 'the value that stands for "not rated"').argParser(numeric),
    new Option('--where <heading=value>', 'read only the rows with this value'),
    new Option('--skip <file>', 'leave out a file of a folder or archive; may be repeated').argParser(
      (path, earlier?: string[]) => [...(earlier ?? []), path],
    ),
    new Option('--join', 'join the like tables of a folder or archive'),
    new Option(
      '--keep <kinds>',
      `read what is left out by default: ${Object.keys(dirt).join(', ')}`,
    ).argParser((text, earlier?: string[]) => [
      ...(earlier ?? []),
      ...text.split(',').map((kind) => kind.trim()),
    ]),
    new Option('--min-per-user <count>', 'drop users with fewer rows').argParser(numeric),
    new Option('--min-per-item <count>', 'drop items with fewer rows').argParser(numeric),
    new Option('--count-all', 'count those minimums over all rows, not only before the cut'),
    new Option('--flip', 'reverse every comparison'),
    new Option('--sample-seed <number>', 'picks the users kept from a very large file').argParser(numeric),
  ];
  for (const flag of flags) command.addOption(flag.helpGroup('Reading files:'));
  return command;
}
