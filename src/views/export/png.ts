import { Refusal } from '../../core/refusal';

/** What a canvas can hold in every browser. The area is that of Safari on iOS, 4,096 pixels squared. */
const [longestSide, mostPixels] = [16_384, 4096 ** 2];

/** An SVG file of `width` by `height` mm as a PNG that knows its resolution, and so its size on paper. */
export async function toPng(svg: string, width: number, height: number, dpi: number): Promise<Blob> {
  const [columns, rows] = [width, height].map((length) => Math.round((length / 25.4) * dpi));
  if (Math.max(columns, rows) > longestSide || columns * rows > mostPixels) {
    const share = Math.min(longestSide / Math.max(columns, rows), Math.sqrt(mostPixels / (columns * rows)));
    throw new Refusal(
      `${columns} × ${rows} pixels are more than every browser can draw. Choose ${Math.floor(dpi * share) - 1} dpi or less, or save PDF or SVG.`,
    );
  }
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([svg], { type: 'image/svg+xml' }));
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = new OffscreenCanvas(columns, rows);
  // Rounding may leave a sliver uncovered at an edge, so the picture goes half a pixel past each.
  canvas.getContext('2d')!.drawImage(image, -0.5, -0.5, columns + 1, rows + 1);
  const png = await canvas.convertToBlob();
  const headerLength = 33;
  return new Blob([png.slice(0, headerLength), resolutionChunk(dpi), png.slice(headerLength)], {
    type: png.type,
  });
}

/** PNG's pHYs chunk: length, name, pixels per metre on each axis, unit, CRC-32. */
function resolutionChunk(dpi: number): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(21);
  const view = new DataView(bytes.buffer);
  view.setUint32(0, 9);
  bytes.set(new TextEncoder().encode('pHYs'), 4);
  for (const at of [8, 12]) view.setUint32(at, Math.round(dpi / 0.0254));
  bytes[16] = 1;
  let check = ~0;
  for (const byte of bytes.subarray(4, 17)) {
    check ^= byte;
    for (let bit = 0; bit < 8; bit++) check = (check >>> 1) ^ (check & 1 ? 0xedb88320 : 0);
  }
  view.setInt32(17, ~check);
  return bytes;
}
