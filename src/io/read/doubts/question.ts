import { Refusal } from '../../../core/refusal';

/** One way to go on. */
export interface ReadingChoice<Options> {
  /** Such as "The second column holds the users". */
  label: string;
  /** What it gives, such as "60 users, 4 items". */
  result?: string;
  /** To be laid over the options in force. */
  options: Options;
  /** The same for the command, as typed in a shell. */
  flags: string;
}

/** The first rows of a file, with all of its columns. */
export interface Excerpt {
  path: string;
  header?: string[];
  rows: string[][];
}

/** Asked when a file has more than one plausible reading. It is plain data, so a worker can post it. */
export interface Question<Options = unknown> {
  /** Sentences that name the file and say what is in doubt. */
  cause: string;
  file?: Excerpt;
  choices: ReadingChoice<Options>[];
}

/** A refusal that a choice can lift. Its message is the question as the command prints it. */
export class Ambiguity<Options = unknown> extends Refusal {
  readonly question: Question<Options>;

  constructor(question: Question<Options>) {
    const choices = question.choices.map(
      ({ label, result, flags }) => `\n  ${label}${result ? ` (${result})` : ''}:\n      ${flags}`,
    );
    super(question.cause + choices.join(''));
    this.question = question;
  }
}

export const questionIn = <Options>(error: unknown): Question<Options> | undefined =>
  error instanceof Ambiguity ? (error as Ambiguity<Options>).question : undefined;

/** A value that can be read in two ways. Whoever knows the options at hand turns it into a question. */
export class Unsettled extends Refusal {
  readonly about: 'dates' | 'decimal' | 'encoding' | 'verdict';

  constructor(about: Unsettled['about'], message: string) {
    super(message);
    this.about = about;
  }
}

const EXCERPT_ROWS = 6;

export const excerptOf = (table: {
  source: { path: string };
  header?: string[];
  sample: string[][];
}): Excerpt => ({
  path: table.source.path,
  header: table.header,
  rows: table.sample.slice(0, EXCERPT_ROWS).map((cells) => cells.map((cell) => cell.slice(0, 80))),
});

const quoted = (text: string) =>
  /^[\w.,:=/+@-]+$/.test(text) ? text : `"${text.replace(/["$`]/g, '\\$&')}"`;

/** Options as flags: `{ minPerUser: 2, header: false }` is `--min-per-user 2 --no-header`. */
export const flagsOf = (options: object): string =>
  Object.entries(options)
    .map(([name, value]) => {
      const flag = name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
      if (typeof value === 'boolean') return `--${value ? '' : 'no-'}${flag}`;
      if (name === 'skip') return (value as string[]).map((path) => `--skip ${quoted(path)}`).join(' ');
      return `--${flag} ${quoted(String(value))}`;
    })
    .join(' ');

/** A choice whose flags have the names of its options. */
export const choice = <Options extends object>(
  label: string,
  options: Options,
  result?: string,
): ReadingChoice<Options> => ({
  label,
  result,
  options,
  flags: flagsOf(options),
});
