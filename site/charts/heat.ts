import { at, type Mark, type Numbers, type Range } from './mark.ts';
import { colour, type Style } from './style.ts';

export interface Surface {
  /** Evenly spaced along their axes, and increasing. */
  x: Numbers;
  y: Numbers;
  /** `z[j][i]` is the height at `x[i]`, `y[j]`, as the core gives a matrix with a row for each x. */
  z: readonly Numbers[];
}

const side = 320;
const bands = 8;
const images = new WeakMap<object, { key: string; image: HTMLCanvasElement }>();

/** Interpolates the grid and cuts it into bands, which reads like a contour map. */
function render({ x, y, z }: Surface, ink: string, levels: Range | undefined): HTMLCanvasElement {
  const { lower, upper } = levels ?? {
    lower: 0,
    upper: Math.max(...z.map((row) => Math.max(...row.filter(Number.isFinite)))),
  };
  const pixels = new ImageData(side, side);
  const { data } = pixels;
  const [red = 0, green = 0, blue = 0] = [1, 3, 5].map((i) =>
    Number.parseInt(ink.slice(i, i + 2), 16),
  );
  new Uint32Array(data.buffer).fill(red | (green << 8) | (blue << 16));
  const heights = new Float64Array(x.length);
  const perPixel = (x.length - 1) / side;
  for (let row = 0; row < side; row++) {
    const v = (1 - (row + 0.5) / side) * (y.length - 1);
    const [below = [], above = []] = z.slice(Math.floor(v));
    const t = v - Math.floor(v);
    for (let i = 0; i < heights.length; i++) {
      heights[i] = (bands * ((1 - t) * at(below, i) + t * at(above, i) - lower)) / (upper - lower);
    }
    for (let column = 0; column < side; column++) {
      const u = (column + 0.5) * perPixel;
      const i = Math.floor(u);
      const height = (1 + i - u) * (heights[i] ?? 0) + (u - i) * (heights[i + 1] ?? 0);
      data[4 * (row * side + column) + 3] = (255 / bands) * Math.ceil(height - 0.1);
    }
  }
  const image = Object.assign(document.createElement('canvas'), { width: side, height: side });
  image.getContext('2d')?.putImageData(pixels, 0, 0);
  return image;
}

/** A surface in bands of one colour, from zero to its highest point or else across `levels`. */
export function heat(surface: Surface, style: Style & { levels?: Range }): Mark {
  const { x, y, z } = surface;
  return {
    style,
    swatch: 'box',
    xs: [x],
    ys: [y],
    data: () => ({
      x: z.flatMap(() => [...x]),
      y: z.flatMap((row, j) => [...row].fill(at(y, j))),
      value: z.flatMap((row) => [...row]),
    }),
    paint(pen) {
      const key = JSON.stringify([colour(style.role), style.levels]);
      const known = images.get(z);
      const image =
        known?.key === key ? known.image : render(surface, colour(style.role), style.levels);
      images.set(z, { key, image });
      const [left, top] = [pen.x(at(x, 0)), pen.y(at(y, y.length - 1))];
      pen.context.globalAlpha = style.opacity ?? 0.7;
      pen.context.drawImage(
        image,
        left,
        top,
        pen.x(at(x, x.length - 1)) - left,
        pen.y(at(y, 0)) - top,
      );
    },
  };
}
