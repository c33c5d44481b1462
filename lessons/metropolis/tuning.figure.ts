import { figure, seed, slider } from '#workbook';
import { landscapeControls, landscapeOf, ownSlider, round } from '../shared/landscapes.ts';
import { explore } from './outcome.ts';

export default figure({
  controls: {
    sd: slider({ label: 'Proposal sd', value: 0.1, min: 0.02, max: 50, log: true }),
    ...landscapeControls,
    iterations: slider({
      label: 'Iterations',
      value: 5000,
      min: 500,
      max: 250_000,
      whole: true,
      log: true,
    }),
    seed: seed(),
  },
  presets: { Timid: { sd: 0.1 }, 'About right': { sd: 1.5 }, Reckless: { sd: 15 } },
  adjust: (values) => ownSlider(values),
  view(values, tools) {
    const landscape = landscapeOf(values);
    const sampler = {
      kind: 'randomWalk',
      target: landscape.target,
      covariance: round(values.sd),
    } as const;
    return explore(landscape, { sampler, iterations: values.iterations, seed: values.seed }, tools);
  },
});
