import { figure, seed, slider, toggle } from '#workbook';
import { correlated, round } from '../shared/landscapes.ts';
import { explore } from './outcome.ts';

export default figure({
  controls: {
    hastings: toggle({ label: 'Use the Hastings ratio', value: false }),
    centre: slider({ label: 'Proposal centre, in θ₁', value: 1.5, min: -3, max: 3, step: 0.1 }),
    sd: slider({ label: 'Proposal sd', value: 1.5, min: 0.3, max: 10, log: true }),
    seed: seed(),
  },
  view(values, tools) {
    const { hastings, centre, sd } = values;
    const landscape = correlated(0);
    const sampler = {
      kind: 'independence',
      target: landscape.target,
      centre: [centre, 0],
      covariance: round(sd),
      hastings,
    } as const;
    return explore(landscape, { sampler, iterations: 20_000, seed: values.seed }, tools);
  },
});
