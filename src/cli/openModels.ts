import { InvalidArgumentError, type Command } from 'commander';
import type { Dataset } from '../core/data/dataset';
import { builtInModels } from '../core/models/builtIn';
import type { Import } from '../core/models/imported';
import { Refusal } from '../core/refusal';
import type { ListId } from '../engine/settings';
import { importId, reservedNames } from '../engine/study';
import { listRoles, shiftedSides, tieOrders, type ImportOptions } from '../io/read/models/importOptions';
import { readImport } from '../io/read/readImport';
import { modelSpec, openPaths, printable } from './files';

/** An option's value for the import of this name, or for all. */
type Named<T> = { name?: string; value: T }[];

export type ModelFlags = { model?: string[]; fitModel?: string[] } & {
  [Key in keyof ImportOptions]: Named<ImportOptions[Key]>;
};

const listIds = [...builtInModels, 'blend' as const];
export const builtIn = (text: string): ListId | undefined => listIds.find((id) => id === text.toLowerCase());

const repeated = (value: string, earlier: string[] = []) => [...earlier, value];

const oneOf = (words: readonly string[]) => (text: string) => {
  if (!words.includes(text)) throw new InvalidArgumentError(`“${text}” is none of ${words.join(', ')}.`);
  return text;
};

const named =
  (parse: (text: string) => unknown) =>
  (spec: string, earlier: Named<unknown> = []) => {
    const { name, path: text } = modelSpec(spec);
    return [...earlier, { name, value: parse(text) }];
  };

export const withModelOptions = (command: Command): Command =>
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

function optionsFor(name: string, { modelColumns, modelOrder, modelFromZero }: ModelFlags): ImportOptions {
  const own = <T>(given: Named<T> = []) =>
    (given.findLast((one) => one.name === name) ?? given.findLast((one) => !one.name))?.value;
  return { modelColumns: own(modelColumns), modelOrder: own(modelOrder), modelFromZero: own(modelFromZero) };
}

/** Every model that the flags name, with the imports among them read. Unnamed ones are Imported, Imported 2, … */
export async function openModels(
  flags: ModelFlags,
  dataset: Dataset,
): Promise<{ imports: Import[]; models: ListId[] }> {
  const imports: Import[] = [];
  const models: ListId[] = [];
  for (const run of ['train', 'fit'] as const) {
    let unnamed = 0;
    for (const spec of (run === 'train' ? flags.model : flags.fitModel) ?? []) {
      const known = builtIn(spec);
      if (known) {
        models.push(known);
        continue;
      }
      const { name: given, path } = modelSpec(spec);
      const name = given ?? (++unnamed > 1 ? `Imported ${unnamed}` : 'Imported');
      const earlier = imports.find((entry) => entry.name === name);
      if (earlier?.[run] || builtIn(name) || reservedNames.includes(name))
        throw new Refusal(`Two models are named “${name}”.`);
      const { output, fingerprint, report } = await readImport(
        await openPaths([path]),
        dataset,
        optionsFor(name, flags),
      );
      for (const note of report.notes) console.error(printable(`${name}: ${note}`));
      if (earlier) Object.assign(earlier, { [run]: output, fingerprint: earlier.fingerprint + fingerprint });
      else imports.push({ id: name, name, fingerprint, [run]: output });
      models.push(importId({ id: name }));
    }
  }
  const stray = [flags.modelColumns, flags.modelOrder, flags.modelFromZero]
    .flatMap((given) => given?.map(({ name }) => name) ?? [])
    .find((name) => name && !imports.some((entry) => entry.name === name));
  if (stray) throw new Refusal(`No imported model is named “${stray}”.`);
  return { imports, models };
}
