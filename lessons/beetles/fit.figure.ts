import { afterBurnIn, band, chart, core, evenly, figure, line, seed } from '#workbook';
import { modelControls, modelOf } from '../shared/beetles/model.ts';
import { scaled } from '../shared/matrices.ts';
import { observed } from './observed.ts';

export default figure({
  controls: { seed: seed(), ...modelControls, data: { ...modelControls.data, more: false } },
  async view(values, { sample, compute }) {
    const target = modelOf(values);
    const { position, covariance } = await compute.doseResponseMode(target);
    const sampler = { kind: 'randomWalk', target, covariance: scaled(covariance, 2) } as const;
    const { draws } = afterBurnIn(
      await sample({ sampler, starts: [position], iterations: 21_000, seed: values.seed }),
      1000,
    );
    const { doses } = values.data;
    const [lowest, highest] = [Math.min(...doses), Math.max(...doses)];
    const margin = (highest - lowest || 1) / 10;
    const x = evenly(lowest - margin, highest + margin, 61);
    const thinned = draws.map((chain) => chain.map((column) => core.thin(column, 5)));
    const { lower, median, upper } = await compute.doseResponseBand(thinned, x);
    return [
      chart({
        title: 'Dose and response',
        description:
          'The posterior median of the death rate against the dose, with a 95% band that passes through the observed shares.',
        x: { label: 'Log dose w', min: x[0], max: x.at(-1) },
        y: { label: 'Killed', min: 0, max: 1.03, percent: true },
        layers: [
          band({ x, lower, upper }, { role: 'posterior', label: '95% interval for g(w)' }),
          line({ x, y: median }, { role: 'posterior', label: 'Median' }),
          observed(values.data),
        ],
      }),
    ];
  },
});
