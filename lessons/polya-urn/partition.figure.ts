import {
  at,
  core,
  drawing,
  figure,
  format,
  list,
  type Numbers,
  note,
  pressable,
  seed,
  series,
  stats,
  svg,
} from '#workbook';
import { alphaControl, setC, setD } from './model.ts';

const runs = 2_000_000;
const [cell, perRow, rowHeight] = [44, 8, 132];

function swapped(labels: Numbers, i: number): number[] {
  return [...labels].map((_, j) => at(labels, j === i ? i + 1 : j === i + 1 ? i : j));
}

function blocks(labels: Numbers): string {
  const members = (label: number): string =>
    [...labels.keys()].flatMap((i) => (labels[i] === label ? [i + 1] : [])).join(', ');
  return [...new Set(labels)].map((label) => `{${members(label)}}`).join(', ');
}

export default figure({
  controls: {
    labels: list({
      label: 'The cluster of each draw',
      value: setC,
      support: 'count',
      minRows: 2,
      maxRows: 16,
    }),
    alpha: alphaControl(1),
    seed: { ...seed(), more: true },
  },
  presets: {
    C: { labels: setC },
    D: { labels: setD },
    'All equal': { labels: setC.map(() => 1) },
    'Just two': { labels: [1, 1] },
  },
  async view({ labels, alpha, seed }, { set, compute }) {
    const { probability, numerators } = core.partitionChance(alpha, labels);
    const kinds = [...new Set(labels)].sort((a, b) => a - b);
    // A lone draw has no need of a new cluster: it is one already.
    const moved = (i: number): number[] => {
      const next = kinds[kinds.indexOf(at(labels, i)) + 1];
      const alone = labels.filter((label) => label === labels[i]).length === 1;
      const to = next ?? (alone ? at(kinds, 0) : at(labels, i) + 1);
      return labels.map((label, j) => (j === i ? to : label));
    };
    const write = (y: number, words: string, style = ''): SVGElement =>
      svg('text', { y, 'text-anchor': 'middle', style }, words);
    const column = (label: number, i: number): SVGElement => {
      const colour = `var(--${series(label + 5)})`;
      const [x, y] = [cell * ((i % perRow) + 0.5), rowHeight * Math.floor(i / perRow)];
      return svg(
        'g',
        { transform: `translate(${x} ${y})` },
        write(12, `${i + 1}`, 'fill: var(--soft); font-size: 12px'),
        svg(
          'g',
          pressable(
            `move${i}`,
            `Move draw ${i + 1} from cluster ${format(label)} to the next`,
            () => set({ labels: moved(i) }),
          ),
          svg('circle', { cy: 36, r: 17, fill: colour, 'fill-opacity': 0.3, stroke: colour }),
          write(41, format(label), 'font-weight: 600'),
        ),
        write(76, labels.indexOf(label) === i ? 'α' : format(numerators[i]), 'font-weight: 600'),
        svg('line', { x1: -16, x2: 16, y1: 82, y2: 82, stroke: 'var(--ink)' }),
        write(97, i === 0 ? 'α' : `α+${i}`),
        i + 1 < labels.length &&
          svg(
            'g',
            {
              ...pressable(`swap${i}`, `Swap draws ${i + 1} and ${i + 2}`, () =>
                set({ labels: swapped(labels, i) }),
              ),
              transform: `translate(${cell / 2} 0)`,
            },
            svg('rect', { x: -16, y: 104, width: 32, height: 24, rx: 6, fill: 'var(--wash)' }),
            write(121, '↔', 'fill: var(--accent)'),
          ),
      );
    };
    const hits = await compute.countPartition(alpha, labels, runs, seed);
    const count = labels.length;
    return [
      drawing(
        {
          title: 'The draws in order, and the chance of each',
          description: 'The draws as coloured discs, each above its factor in the probability.',
          size: [
            cell * Math.min(count, perRow) + (count > perRow ? 18 : 0),
            rowHeight * Math.ceil(count / perRow),
          ],
          interactive: true,
        },
        ...labels.map(column),
      ),
      note(`The partition is ${blocks(labels)}.`),
      stats(
        ['The product', probability, 'exact'],
        [`Expected in ${format(runs)} urns`, format(probability * runs, 3)],
        ['Found by simulation', hits, 'series5'],
      ),
    ];
  },
});
