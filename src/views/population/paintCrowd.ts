import type { Chart } from '../../figures/parts/chart';
import { markPath } from '../../figures/parts/Mark';
import { crowdLayers, type Crowd } from '../../figures/population/crowd';
import { outcomeLooks } from '../../figures/population/outcomes';

/** One dot's colour, and the pixels that it covers with how much it covers them. */
function stampOf(path: string, fill: string, opacity: number, reach: number, stride: number) {
  const side = 2 * reach + 1;
  const context = new OffscreenCanvas(side, side).getContext('2d', { willReadFrequently: true })!;
  context.translate(side / 2, side / 2);
  context.fillStyle = fill;
  context.fill(new Path2D(path));
  const { data } = context.getImageData(0, 0, side, side);
  const covered = [...Array(side * side).keys()].filter((pixel) => data[4 * pixel + 3] > 8);
  return {
    colour: new Int32Array(data.buffer)[reach * side + reach],
    offsets: Int32Array.from(
      covered,
      (pixel) => (Math.floor(pixel / side) - reach) * stride + (pixel % side) - reach,
    ),
    cover: Uint8Array.from(covered, (pixel) => opacity * data[4 * pixel + 3]),
  };
}

/** A colour laid over a pixel, covering `cover`/255 of it. Red and blue are mixed in one product. */
function over(colour: number, cover: number, pixel: number): number {
  const alpha = cover + (((pixel >>> 24) * (256 - cover)) >> 8);
  const share = ((cover << 8) / alpha) | 0;
  const mix = (mask: number) =>
    ((Math.imul(colour & mask, share) + Math.imul(pixel & mask, 256 - share)) >>> 8) & mask;
  return (alpha << 24) | mix(0xff00ff) | mix(0xff00);
}

/**
 * Paints crowds on a canvas. It stamps pixels itself: without a graphics card, thousands of canvas calls
 * take several frames.
 */
export function crowdPainter(
  canvas: HTMLCanvasElement,
  { frame, x, y }: Chart,
  users: number,
): (crowd: Crowd) => void {
  const ratio = Math.min(2, devicePixelRatio);
  canvas.width = Math.round(frame.width * ratio);
  canvas.height = Math.round(frame.height * ratio);
  const context = canvas.getContext('2d')!;
  const image = context.createImageData(canvas.width, canvas.height);
  const layers = crowdLayers(frame, users).map(({ outcomes, radius, opacity }) =>
    outcomeLooks.map(({ colour, shape }, outcome) =>
      (outcomes as number[]).includes(outcome)
        ? stampOf(
            markPath(shape, radius * ratio),
            frame.palette[colour],
            opacity,
            Math.ceil(radius * ratio),
            canvas.width,
          )
        : undefined,
    ),
  );

  return ({ risk, reward, outcomes }) => {
    const pixels = new Int32Array(image.data.buffer).fill(0);
    const { width } = image;
    for (const stamps of layers) {
      for (let user = 0; user < users; user++) {
        const stamp = outcomes[user] >= 0 && stamps[outcomes[user]];
        if (!stamp) continue;
        const { colour, offsets, cover } = stamp;
        const centre = Math.floor(y(reward[user]) * ratio) * width + Math.floor(x(risk[user]) * ratio);
        for (let k = 0; k < offsets.length; k++)
          pixels[centre + offsets[k]] = over(colour, cover[k], pixels[centre + offsets[k]]);
      }
    }
    context.putImageData(image, 0, 0);
  };
}
