/** Inter as TrueType in base 64, in the two weights that figures use. The page's own copy is WOFF2 in parts, which PDF cannot hold. */
export async function loadFonts(): Promise<{ name: string; weight: number; base64: string }[]> {
  const [regular, bold] = await Promise.all([
    import('@expo-google-fonts/inter/400Regular/Inter_400Regular.ttf?inline'),
    import('@expo-google-fonts/inter/600SemiBold/Inter_600SemiBold.ttf?inline'),
  ]);
  return [
    { name: 'Inter-Regular', weight: 400, base64: contentOf(regular.default) },
    { name: 'Inter-SemiBold', weight: 600, base64: contentOf(bold.default) },
  ];
}

const contentOf = (dataUrl: string) => dataUrl.slice(dataUrl.indexOf(',') + 1);

const bytesOf = (base64: string) => Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));

type HarfBuzz = Record<`hb_${string}` | 'malloc' | '_initialize', (...values: number[]) => number> & {
  memory: WebAssembly.Memory;
};

/** The font with only the glyphs that `text` needs, by HarfBuzz's subsetter. The instance is dropped whole, so nothing is freed. */
export async function subsetFont(base64: string, text: string): Promise<string> {
  const { default: program } = await import('harfbuzzjs/dist/harfbuzz-subset.wasm?url&inline');
  const { instance } = await WebAssembly.instantiate(bytesOf(contentOf(program)));
  const hb = instance.exports as HarfBuzz;
  hb._initialize();

  const font = bytesOf(base64);
  const start = hb.malloc(font.length);
  new Uint8Array(hb.memory.buffer).set(font, start);
  const writable = 2;
  const face = hb.hb_face_create(hb.hb_blob_create(start, font.length, writable, 0, 0), 0);
  const request = hb.hb_subset_input_create_or_fail();
  const characters = hb.hb_subset_input_unicode_set(request);
  for (const character of new Set(text)) hb.hb_set_add(characters, character.codePointAt(0)!);

  const subset = hb.hb_face_reference_blob(hb.hb_subset_or_fail(face, request));
  const [from, length] = [hb.hb_blob_get_data(subset, 0), hb.hb_blob_get_length(subset)];
  if (!length) throw new Error('The font could not be embedded.');
  const bytes = new Uint8Array(hb.memory.buffer, from, length);
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
}
