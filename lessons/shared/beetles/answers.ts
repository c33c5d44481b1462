// A run's results as the exercises ask for them.
import {
  type Answers,
  type Background,
  column,
  type DoseResponsePosterior,
  type Estimate,
  estimate,
  estimates,
  lagOne,
  type Sampler,
} from '#workbook';
import type { Setup } from './model.ts';
import { course, type Outcome, outcomeOf, planOf } from './runs.ts';

const keys = ['mu', 'logSigma', 'logM1'];

export async function solveWith(
  sampler: Sampler,
  setup: Setup,
  { sample, compute }: Background,
  burnIn = course.burnIn,
): Promise<Outcome> {
  return outcomeOf(await sample(planOf(sampler, setup)), burnIn, compute);
}

export function byParameter({ summaries, draws }: Outcome): Answers {
  const entries = summaries.map((summary, j) => [
    keys[j],
    { ...estimates(summary), lagOne: lagOne(column(draws, j)) },
  ]);
  return Object.fromEntries(entries);
}

/** The exact posterior with a run's errors, which is what a student's own run is judged against. */
export function expected({ summaries }: Outcome, { marginals }: DoseResponsePosterior): Answers {
  const entries = marginals.map(({ sd = Infinity, lower, median, upper }, j) => [
    keys[j],
    {
      sd: estimate(sd, summaries[j]?.mcseSd),
      lower: estimate(lower, summaries[j]?.mcseLower),
      median: estimate(median, summaries[j]?.mcseMedian),
      upper: estimate(upper, summaries[j]?.mcseUpper),
    },
  ]);
  return Object.fromEntries(entries);
}

export function efficiency({ acceptance, ess }: Outcome): Answers {
  return { acceptance, ess: ess && Math.round(ess) };
}

/** A student's Σ̂ is not the page's, and that moves an acceptance rate by some 3% of itself. */
export function withOwnCovariance({ value, error = 0 }: Estimate): Estimate {
  return estimate(value, Math.hypot(error, 0.03 * value));
}
