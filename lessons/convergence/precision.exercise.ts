import { afterBurnIn, type Background, exercise } from '#workbook';
import { patients } from './patients.ts';

const given = { draws: 8000, wanted: 0.01 };
const burnIn = 100;

async function summaryOf(
  draws: number,
  { sample, compute }: Background,
): Promise<{ sd: number; ess: number; error: number }> {
  const { sampler, starts } = patients.a;
  const run = await sample({
    sampler,
    starts,
    iterations: burnIn + draws / starts.length,
    seed: 1,
  });
  const [summary] = await compute.summarise(afterBurnIn(run, burnIn).draws);
  const { sd = Number.NaN, essMean = Number.NaN, mcseMean = Number.NaN } = summary ?? {};
  return { sd, ess: essMean, error: mcseMean };
}

export default exercise({
  given,
  async solve({ draws, wanted }, background) {
    const { sd, ess, error } = await summaryOf(draws, background);
    return { sd, ess, error, factor: (error / wanted) ** 2 };
  },
  async mistakes({ draws, wanted }, background) {
    const { sd, ess, error } = await summaryOf(draws, background);
    return {
      error: [
        [
          sd / Math.sqrt(draws),
          'That would be right for independent draws. These are worth only the ESS.',
        ],
        [sd / ess, 'Divide by the square root of the ESS.'],
        [sd, 'That is the posterior sd, which no amount of sampling will shrink.'],
      ],
      factor: [
        [error / wanted, 'The error falls with the square root of the length, so square that.'],
      ],
    };
  },
});
