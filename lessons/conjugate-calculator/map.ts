import { drawing, type Panels, pressable, svg } from '#workbook';
import { type Family, type PairName, pairs } from './pairs.ts';

const [rowHeight, rowsPerSheet] = [32, 4];
const hub = { x: 2, width: 140 };
const leaf = { x: 176, width: 162 };

const middle = (row: number): number => rowHeight * (row + 0.5);

function box(
  { x, width }: typeof hub,
  y: number,
  words: string,
  colour: string,
  chosen: boolean,
): SVGElement[] {
  const outline = { x, y: y - 13, width, height: 26, rx: 13 };
  const text = {
    x: x + width / 2,
    y: y + 4.5,
    'text-anchor': 'middle',
    'font-size': 13,
    fill: 'var(--ink)',
  };
  return [
    svg('rect', {
      ...outline,
      fill: colour,
      'fill-opacity': chosen ? 0.25 : 0.06,
      stroke: colour,
      'stroke-width': chosen ? 2 : 0.75,
    }),
    svg('text', { ...text, 'font-weight': chosen ? 600 : 400 }, words),
  ];
}

/** A prior, joined to each likelihood on this sheet that it is conjugate to. */
function cluster(
  family: Family,
  sheet: PairName[],
  chosen: PairName,
  choose: (name: PairName) => void,
): SVGElement[] {
  const own = sheet.filter((name) => pairs[name].family === family);
  const centre = middle(sheet.findIndex((name) => own.includes(name)) + (own.length - 1) / 2);
  const [from, bend] = [hub.x + hub.width, (hub.x + hub.width + leaf.x) / 2];
  const leaves = own.flatMap((name) => {
    const [y, on] = [middle(sheet.indexOf(name)), name === chosen];
    const spoke = {
      d: `M${from} ${centre}C${bend} ${centre} ${bend} ${y} ${leaf.x} ${y}`,
      fill: 'none',
    };
    const button = pressable(name, `${family.name} prior with ${pairs[name].name} data`, () =>
      choose(name),
    );
    return [
      svg('path', {
        ...spoke,
        stroke: on ? 'var(--ink)' : 'var(--muted)',
        'stroke-width': on ? 2 : 1,
      }),
      svg(
        'g',
        { ...button, 'aria-pressed': `${on}` },
        ...box(leaf, y, pairs[name].name, 'var(--likelihood)', on),
      ),
    ];
  });
  return [...leaves, ...box(hub, centre, family.name, 'var(--prior)', own.includes(chosen))];
}

/** The map of conjugate pairs, in sheets that can stand side by side or one above another. */
export function map(chosen: PairName, choose: (name: PairName) => void): Panels {
  const names = Object.keys(pairs) as PairName[];
  return Array.from({ length: Math.ceil(names.length / rowsPerSheet) }, (_, i) => {
    const sheet = names.slice(i * rowsPerSheet, (i + 1) * rowsPerSheet);
    const families = [...new Set(sheet.map((name) => pairs[name].family))];
    return drawing(
      {
        width: 'half',
        interactive: true,
        description: `Likelihoods for these priors: ${families.map(({ name }) => name).join(', ')}`,
        size: [340, rowHeight * rowsPerSheet],
      },
      ...families.flatMap((family) => cluster(family, sheet, chosen, choose)),
    );
  });
}
