import { examples } from './workbench/examples/index.ts';

/** The course in reading order. Each name is a folder here and a page of the site. */
export const parts: Record<string, string[]> = {
  Foundations: ['densities', 'bayesian-approach', 'bayes-theorem'],
  'Exact inference': [
    'normal-mean',
    'eagles',
    'priors',
    'conjugate-calculator',
    'credible-sets',
    'testing',
    'inference',
    'motorcycle-shop',
    'square-root',
  ],
  Computation: [
    'gibbs',
    'pumps',
    'metropolis',
    'beetles',
    'beetles-again',
    'convergence',
    'own-sampler',
    'hamiltonian',
  ],
  Models: ['model-comparison', 'skiing-days', 'polya-urn', 'writing-a-model', 'essay'],
};

/** Pages outside the reading order, which every build has. `index` is the home page. */
export const extras: string[] = ['index', 'workbench', 'exercises', 'notation', 'my-work'];

/** The workbench's models, which a lesson may offer by name. */
export const exampleNames: string[] = Object.keys(examples);
