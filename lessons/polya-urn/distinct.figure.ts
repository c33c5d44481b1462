import {
  at,
  chart,
  core,
  figure,
  format,
  formatSet,
  histogram,
  line,
  points,
  seed,
  slider,
  stats,
  wholeNumbers,
} from '#workbook';
import { alphaControl, urn } from './model.ts';

export default figure({
  controls: {
    alpha: alphaControl(10),
    length: slider({ label: 'Draws n', value: 1000, min: 2, max: 5000, log: true, whole: true }),
    runs: slider({ label: 'Urns', value: 1000, min: 10, max: 10_000, log: true, whole: true }),
    seed: seed(),
  },
  presets: { 'α = 1': { alpha: 1 }, 'α = 10': { alpha: 10 }, 'α = 100': { alpha: 100 } },
  async view({ alpha, length, runs, seed }, { compute }) {
    const setting = urn(alpha, length);
    const law = core.clusterLaw(setting);
    const { distinct } = await compute.repeatUrn(setting, runs, seed);
    const [fewest, most] = [Math.min(...distinct), Math.max(...distinct)];
    const { x, y } = law.probabilities;
    const visible = (_: number, i: number): boolean => at(y, i) > 1e-4;
    const path = (stream: number): number[] => {
      let found = 0;
      return core.drawUrn(setting, seed, stream).clusters.map((cluster) => {
        found = Math.max(found, cluster + 1);
        return found;
      });
    };
    const draws = wholeNumbers(1, length);
    return [
      chart({
        title: 'How the count grows',
        description: 'Distinct values against draws for five urns, around an ever flatter mean.',
        width: 'half',
        x: { label: 'Draws', whole: true },
        y: { label: 'Distinct values', whole: true, min: 0 },
        layers: [
          ...wholeNumbers(1, 5).map((stream) =>
            line({ x: draws, y: path(stream) }, { role: 'series5', label: 'Five urns', width: 1 }),
          ),
          line({ x: draws, y: law.growth }, { role: 'exact', label: 'Exact mean' }),
        ],
      }),
      chart({
        title: `The count after ${format(length)} draws`,
        description: 'A histogram of simulated counts, with the exact probabilities on top of it.',
        width: 'half',
        x: { label: 'Distinct values', whole: true },
        y: { label: 'Probability' },
        layers: [
          histogram(core.histogram(distinct, most - fewest + 1, [fewest - 0.5, most + 0.5]), {
            role: 'series5',
            label: `${format(runs)} urns`,
          }),
          points(
            { x: x.filter(visible), y: y.filter(visible) },
            { role: 'exact', label: 'Exact', size: 2.5 },
          ),
        ],
      }),
      stats(
        ['Simulated mean', core.runningMean(distinct).at(-1), 'series5'],
        ['Exact mean', law.mean, 'exact'],
        ['Exact sd', law.sd],
        ['Middle 95%', formatSet([law.central])],
      ),
    ];
  },
});
