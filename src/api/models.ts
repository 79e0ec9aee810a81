import type { Dataset } from '../core/data/dataset';
import type { Import } from '../core/models/imported';
import { Refusal } from '../core/refusal';
import { importId, reservedNames } from '../engine/models/listIds';
import type { ListId } from '../engine/settings/settings';
import { listIds } from '../engine/settings/settingsSchema';
import type { ImportOptions } from '../io/read/models/importOptions';
import { readImport } from '../io/read/models/readImport';
import { modelSpec, openPaths } from './files';

/** An option's value for the import of this name, or for all. */
export type ByImport<T> = { name?: string; value: T }[];

export type ModelOptions = { model?: string[]; fitModel?: string[] } & {
  [Key in keyof ImportOptions]: ImportOptions[Key] | ByImport<ImportOptions[Key]>;
};

export const builtIn = (text: string): ListId | undefined => listIds.find((id) => id === text.toLowerCase());

const importOptions = ['modelColumns', 'modelOrder', 'modelFromZero'] as const;

/** A bare value, as a question's choice has it, is for all imports. */
const byImport = (given: ModelOptions[keyof ImportOptions]): ByImport<unknown> =>
  Array.isArray(given) && typeof given[0] === 'object' ? (given as ByImport<unknown>) : [{ value: given }];

const optionsFor = (name: string, flags: ModelOptions): ImportOptions =>
  Object.fromEntries(
    importOptions.map((key) => {
      const given = byImport(flags[key]);
      return [key, (given.findLast((one) => one.name === name) ?? given.findLast((one) => !one.name))?.value];
    }),
  );

/** Every model that the flags name, with the imports among them read. Unnamed ones are Imported, Imported 2, … */
export async function openModels(
  flags: ModelOptions,
  dataset: Dataset,
): Promise<{ imports: Import[]; models: ListId[]; notes: string[] }> {
  const notes: string[] = [];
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
      notes.push(...report.notes.map((note) => `${name}: ${note}`));
      if (earlier) Object.assign(earlier, { [run]: output, fingerprint: earlier.fingerprint + fingerprint });
      else imports.push({ id: name, name, fingerprint, [run]: output });
      models.push(importId({ id: name }));
    }
  }
  const stray = importOptions
    .flatMap((key) => byImport(flags[key]).map(({ name }) => name))
    .find((name) => name && !imports.some((entry) => entry.name === name));
  if (stray) throw new Refusal(`No imported model is named “${stray}”.`);
  return { imports, models, notes };
}
