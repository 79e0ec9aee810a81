import type { Dataset } from '../core/data/dataset';
import type { Import } from '../core/models/imported';
import { Refusal } from '../core/refusal';
import { importId, reservedNames } from '../engine/models/listIds';
import type { ListId } from '../engine/settings/settings';
import { listIds } from '../engine/settings/settingsSchema';
import type { ImportOptions } from '../io/read/models/importOptions';
import { readImport } from '../io/read/models/readImport';
import { modelSpec, openPaths, type Warn } from './files';

/** An option's value for the import of this name, or for all. */
export type ByImport<T> = { name?: string; value: T }[];

export type ModelFlags = { model?: string[]; fitModel?: string[] } & {
  [Key in keyof ImportOptions]: ByImport<ImportOptions[Key]>;
};

export const builtIn = (text: string): ListId | undefined => listIds.find((id) => id === text.toLowerCase());

function optionsFor(name: string, { modelColumns, modelOrder, modelFromZero }: ModelFlags): ImportOptions {
  const own = <T>(given: ByImport<T> = []) =>
    (given.findLast((one) => one.name === name) ?? given.findLast((one) => !one.name))?.value;
  return { modelColumns: own(modelColumns), modelOrder: own(modelOrder), modelFromZero: own(modelFromZero) };
}

/** Every model that the flags name, with the imports among them read. Unnamed ones are Imported, Imported 2, … */
export async function openModels(
  flags: ModelFlags,
  dataset: Dataset,
  warn: Warn,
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
      for (const note of report.notes) warn(`${name}: ${note}`);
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
