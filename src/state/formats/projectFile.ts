import { withReadableTitles } from '../../core/data/titles';
import { Refusal } from '../../core/refusal';
import { engineVersion } from '../../engine/version';
import { blobOf, zipMembers } from '../../io/read/files/sources';
import { faultOf, type Project } from './projectSchema';
import { limits } from '../../io/read/files/limits';

/** The version of the project format: a zip archive of `project.json` and the arrays that it names. */
const format = 3;
const manifestName = 'project.json';

/** Each array is a file of little-endian numbers, whose extension gives their type. */
const arrayTypes = { u8: Uint8Array, i32: Int32Array, f32: Float32Array, f64: Float64Array };

export async function writeProject(project: Project): Promise<Blob> {
  const arrays = new Map<string, Blob>();
  const manifest = JSON.stringify({ format, engine: engineVersion, ...project }, (key, value: unknown) => {
    const type = Object.entries(arrayTypes).find(([, Type]) => value instanceof Type)?.[0];
    if (!type) return value;
    const name = `${arrays.size}-${key.replace(/\W/g, '').toLowerCase()}.${type}`;
    arrays.set(name, new Blob([value as BlobPart]));
    return { $array: name };
  });
  const { BlobReader, BlobWriter, ZipWriter } = await import('@zip.js/zip.js');
  const archive = new ZipWriter(new BlobWriter(), { useWebWorkers: false });
  for (const [name, blob] of [[manifestName, new Blob([manifest])] as const, ...arrays])
    await archive.add(name, new BlobReader(blob));
  return archive.close();
}

export const damaged = (name: string, fault: string): Refusal =>
  new Refusal(`${name} is damaged, or is no Tangency project: ${fault}.`);

/** Format 1 knew an import by its name, and held no edits of figures. */
function fromFormat1(project: { imports?: unknown; format?: unknown }) {
  const { imports } = project;
  const identified = Array.isArray(imports) && imports.map((entry) => ({ ...entry, id: entry?.name }));
  return { ...project, imports: identified, figures: {} };
}

/** The project in a file. Refuses one that is damaged or of a later format. */
export async function readProject(name: string, blob: Blob): Promise<Project & { format: number }> {
  const members = await zipMembers({ path: name, blob });
  const manifest = members.find((member) => member.name === manifestName);
  if (!manifest) throw damaged(name, `it has no ${manifestName}`);
  const text = await (await blobOf(manifest, limits.bytes)).text();
  function parse(reviver?: (key: string, value: { $array?: unknown } | null) => unknown) {
    try {
      return JSON.parse(text, reviver) as { format?: unknown; engine?: unknown } | null;
    } catch (error) {
      throw error instanceof Refusal ? error : damaged(name, `its ${manifestName} cannot be read`);
    }
  }

  const head = parse();
  if (typeof head?.format !== 'number') throw damaged(name, 'it names no format');
  if (![1, 2, format].includes(head.format)) {
    throw new Refusal(
      `${name} has format ${head.format}, from Tangency ${String(head.engine).slice(0, 20)}, and this Tangency (${engineVersion}) reads up to format ${format}. Update Tangency to open it.`,
    );
  }

  const arrays = new Map<unknown, ArrayBufferView>();
  for (const member of members) {
    const Type = Object.entries(arrayTypes).find(([type]) => member.name.endsWith(`.${type}`))?.[1];
    if (!Type) continue;
    const buffer = await (await blobOf(member, limits.bytes)).arrayBuffer();
    if (buffer.byteLength % Type.BYTES_PER_ELEMENT) throw damaged(name, `${member.name} is cut off`);
    arrays.set(member.name, new Type(buffer));
  }
  const parsed = parse((_, value) =>
    typeof value?.$array === 'string' ? (arrays.get(value.$array) ?? null) : value,
  );
  const project = head.format === 1 ? fromFormat1(parsed!) : parsed;
  const fault = faultOf(project, head.format);
  if (fault) throw damaged(name, fault);
  const { link, dataset, imports, answers, figures } = project as Project;
  return {
    format: head.format,
    link,
    dataset: dataset && withReadableTitles(dataset),
    imports,
    answers,
    figures,
  };
}
