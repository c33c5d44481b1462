import {
  chart,
  core,
  figure,
  formatEss,
  formatRhat,
  line,
  seed,
  series,
  slider,
  stats,
} from '#workbook';
import { rankChart } from './ranks.ts';

const length = 500;

export default figure({
  controls: {
    shift: slider({ label: 'Shift chain 4 by', value: 1, min: 0, max: 4, step: 0.05 }),
    spread: slider({ label: 'Sd of chain 4', value: 1, min: 0.1, max: 10, log: true }),
    drift: slider({ label: 'Drift of all', value: 0, min: 0, max: 6, step: 0.1 }),
    seed: { ...seed(), more: true },
  },
  presets: {
    Alike: { shift: 0, spread: 1, drift: 0 },
    Apart: { shift: 1, spread: 1, drift: 0 },
    Narrower: { shift: 0, spread: 0.3, drift: 0 },
    Drifting: { shift: 0, spread: 1, drift: 3 },
  },
  view(values) {
    const chains = [0, 1, 2, 3].map((chain) => {
      const [mean, sd] = chain === 3 ? [values.shift, values.spread] : [0, 1];
      const noise = core.draw({ kind: 'normal', mean, sd }, length, values.seed, chain);
      return noise.map((draw, i) => draw + values.drift * (i / length - 0.5));
    });
    const [summary] = core.summarise(chains.map((chain) => [chain]));
    return [
      chart({
        title: 'Four simulated chains',
        description: 'Traces of independent normal draws, with the faults that the sliders add.',
        height: 'short',
        x: { label: 'Iteration', min: 0, max: length },
        y: { label: 'θ' },
        layers: chains.map((y, chain) =>
          line(
            { x: y.map((_, i) => i + 1), y },
            { role: series(chain), width: 1, opacity: 0.7, label: `Chain ${chain + 1}` },
          ),
        ),
      }),
      rankChart(core.rankHistograms(chains, 12)),
      stats(
        ['R-hat', formatRhat(summary?.rhat), (summary?.rhat ?? 1) > 1.01 ? 'wrong' : 'posterior'],
        ['Bulk ESS', formatEss(summary?.essBulk)],
        ['Tail ESS', formatEss(summary?.essTail)],
      ),
    ];
  },
});
