import { Inflate } from 'pako';
import { messageOf, Refusal } from '../../../core/refusal';
import { baseName, type InputFile } from './inputFile';
import { checkExpansion, checkFileCount, checkSize, limits } from './limits';

/** A file, or a member of an archive, that can be read any number of times. */
export interface FileSource {
  path: string;
  /** The last part of the path, in lower case and without `.gz`. */
  name: string;
  found: boolean;
  /** In bytes; packed, for gzip. */
  size: number;
  /** Of a workbook, where it is not the main one. */
  sheet?: string;
  /** Present where ranges can be read directly. */
  blob?: Blob;
  /** `advance` hears of each stretch of `size` that has been read. */
  stream: (advance?: (bytes: number) => void) => ReadableStream<Uint8Array<ArrayBuffer>>;
}

const CHUNK_BYTES = 1 << 18;
const clutter =
  /(^|[\\/])(__MACOSX[\\/].*|\.[^\\/]*|~\$[^\\/]*|_SUCCESS|_(common_)?metadata|_(started|committed)_\w+|Thumbs\.db|desktop\.ini)$/;

/** Lists the files with archives opened. Nothing is unpacked until it is read. */
export async function unpack(files: InputFile[]): Promise<FileSource[]> {
  const sources = new Map<string, FileSource>();
  for (const file of files) {
    checkSize(file.path, file.blob.size);
    const members = /\.zip$/i.test(file.path) ? await zipMembers(file) : [plainFile(file)];
    for (const member of members) {
      if (member.found && clutter.test(member.path)) continue;
      sources.set(member.path, member.name.endsWith('.gz') ? gunzipped(member) : member);
    }
    checkFileCount(sources.size);
  }
  return [...sources.values()].sort((a, b) => (a.path < b.path ? -1 : 1));
}

/** Reads by slices, since Node's `Blob.stream` runs ahead of its reader without bound. */
export function plainFile({ path, blob, found = false }: InputFile): FileSource {
  const stream: FileSource['stream'] = (advance) => {
    let at = 0;
    return new ReadableStream({
      async pull(controller) {
        if (at >= blob.size) return controller.close();
        const bytes = new Uint8Array(
          await blob.slice(at, Math.min(at + CHUNK_BYTES, blob.size)).arrayBuffer(),
        );
        at += CHUNK_BYTES;
        advance?.(bytes.length);
        controller.enqueue(bytes);
      },
    });
  };
  return { path, name: baseName(path).toLowerCase(), found, size: blob.size, blob, stream };
}

const counted = (count: (bytes: number) => void) =>
  new TransformStream<Uint8Array<ArrayBuffer>, Uint8Array<ArrayBuffer>>({
    transform(bytes, controller) {
      count(bytes.length);
      controller.enqueue(bytes);
    },
  });

/** By pako, as a browser's `DecompressionStream` stops at the second member of a file that was appended to. */
function gunzipped(packed: FileSource): FileSource {
  const stream: FileSource['stream'] = (advance) => {
    let inflate: Inflate | undefined;
    let total = 0;
    const check = (done: boolean | undefined) => {
      if (!done) throw new Error(inflate?.msg || 'it ends too soon');
    };
    return packed.stream(advance).pipeThrough(
      new TransformStream({
        transform(bytes, controller) {
          if (!inflate || inflate.ended) inflate = new Inflate({ chunkSize: CHUNK_BYTES });
          inflate.onData = (chunk) => {
            checkExpansion(packed.path, packed.size, (total += chunk.length));
            controller.enqueue(chunk as Uint8Array<ArrayBuffer>);
          };
          check(inflate.push(bytes));
        },
        flush: () => check(inflate?.ended),
      }),
    );
  };
  return { ...packed, name: packed.name.slice(0, -3), blob: undefined, stream };
}

export async function zipMembers({ path, blob }: InputFile, limit = limits.bytes): Promise<FileSource[]> {
  const { BlobReader, ZipReader } = await import('@zip.js/zip.js');
  const reader = new ZipReader(new BlobReader(blob), {
    useWebWorkers: false,
    checkSignature: true,
    // Nothing is written to disk, so a name such as `/` does no harm.
    filenameValidation: 'tolerant',
  });
  const entries = await reader.getEntries().catch(() => {
    throw new Refusal(`${path} is cut off, or is no zip archive: its list of contents is missing.`);
  });
  const unpacked = entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0);
  checkSize(path, unpacked, limit);
  checkExpansion(path, blob.size, unpacked);
  return entries.flatMap((entry) => {
    if (entry.directory) return [];
    if (entry.encrypted) throw new Refusal(`${path} is locked with a password. Unpack it first.`);
    const stream: FileSource['stream'] = (advance) => {
      const { readable, writable } = counted((bytes) => advance?.(bytes));
      // A failure reaches the reader through the stream; one that comes before the first byte must be put there.
      entry
        .getData(writable, { preventClose: true })
        .then(
          () => writable.close(),
          (error) => writable.abort(error),
        )
        .catch(() => {});
      return readable;
    };
    const name = baseName(entry.filename).toLowerCase();
    return { path: `${path}/${entry.filename}`, name, found: true, size: entry.uncompressedSize, stream };
  });
}

export async function* chunksOf(source: FileSource, advance?: (bytes: number) => void) {
  const reader = source.stream(advance).getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal(`${source.path} is damaged or cut off (${messageOf(error)}).`);
  } finally {
    reader.cancel().catch(() => {});
  }
}

/** For formats that need ranges. */
export async function blobOf(source: FileSource, limit = limits.wholeBytes): Promise<Blob> {
  if (source.blob) return source.blob;
  const chunks = [];
  let total = 0;
  for await (const chunk of chunksOf(source)) {
    checkSize(source.path, (total += chunk.length), limit);
    chunks.push(chunk);
  }
  return new Blob(chunks);
}
