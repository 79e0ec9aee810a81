import type { Chart } from '../../figures/parts/chart';
import { markPath, shapeOf } from '../../figures/parts/Mark';
import { crowdLayers, type Crowd } from '../../figures/population/DominanceMap';
import { outcomeTones } from '../../figures/population/outcomes';

/** One dot's colour, and the pixels that it covers with how much it covers them. */
function stampOf(path: string, fill: string, opacity: number, reach: number, stride: number) {
  const side = 2 * reach + 1;
  const context = new OffscreenCanvas(side, side).getContext('2d', { willReadFrequently: true })!;
  context.translate(side / 2, side / 2);
  context.fillStyle = fill;
  context.fill(new Path2D(path));
  const { data } = context.getImageData(0, 0, side, side);
  const covered = [...Array(side * side).keys()].filter((pixel) => data[4 * pixel + 3] > 8);
  const middle = 4 * (reach * side + reach);
  const colour = data.slice(middle, middle + 3);
  return {
    colour,
    /** Each of those pixels as one word, for where no other dot lies. */
    alone: new Uint32Array(
      Uint8ClampedArray.from(covered.flatMap((pixel) => [...colour, opacity * data[4 * pixel + 3]])).buffer,
    ),
    offsets: Int32Array.from(
      covered,
      (pixel) => 4 * ((Math.floor(pixel / side) - reach) * stride + (pixel % side) - reach),
    ),
    cover: Float32Array.from(covered, (pixel) => (opacity * data[4 * pixel + 3]) / 255),
  };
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
    outcomeTones.map((tone, outcome) =>
      (outcomes as number[]).includes(outcome)
        ? stampOf(
            markPath(shapeOf(tone), radius * ratio),
            frame.palette[tone],
            opacity,
            Math.ceil(radius * ratio),
            canvas.width,
          )
        : undefined,
    ),
  );

  return ({ deltaSigma, deltaMu, outcomes }) => {
    const pixels = image.data;
    const words = new Uint32Array(pixels.buffer).fill(0);
    for (const stamps of layers) {
      for (let user = 0; user < users; user++) {
        const stamp = outcomes[user] >= 0 && stamps[outcomes[user]];
        if (!stamp) continue;
        const { colour, offsets, cover, alone } = stamp;
        const centre =
          4 * (Math.floor(y(deltaMu[user]) * ratio) * canvas.width + Math.floor(x(deltaSigma[user]) * ratio));
        for (let k = 0; k < offsets.length; k++) {
          const at = centre + offsets[k];
          if (!pixels[at + 3]) {
            words[at >> 2] = alone[k];
            continue;
          }
          const alpha = cover[k] + (pixels[at + 3] / 255) * (1 - cover[k]);
          const share = cover[k] / alpha;
          for (let channel = 0; channel < 3; channel++)
            pixels[at + channel] += (colour[channel] - pixels[at + channel]) * share;
          pixels[at + 3] = alpha * 255;
        }
      }
    }
    context.putImageData(image, 0, 0);
  };
}
