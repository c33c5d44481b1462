import { core, type Functions, type Law, type NormalInverseGamma, subscript } from '#workbook';

/** What is believed about one unknown, before and after the data. */
export interface Unknown {
  name: string;
  prior: Law;
  likelihood: Law | undefined;
  posterior: Law;
}

export interface Results {
  unknowns: Unknown[];
  /** The next observation, before and after the data: a law, or a chance for each category. */
  next:
    | { before: Law; after: Law }
    | { before: Float64Array; after: Float64Array; categories: true };
  logEvidence: number;
  remark?: string;
}

type Numbers = readonly number[];

export function oneUnknown(
  name: string,
  prior: Law,
  model: Parameters<Functions['update']>[1],
  data: Numbers,
): Results {
  const { posterior, likelihood, predictive, logEvidence } = core.update(prior, model, data);
  return {
    unknowns: [{ name, prior, likelihood, posterior }],
    next: { before: core.update(prior, model, []).predictive, after: predictive },
    logEvidence,
  };
}

export function meanAndVariance(
  prior: NormalInverseGamma,
  data: Numbers,
  of: 'readings' | 'logarithms',
): Results {
  const update = of === 'readings' ? core.updateNormal : core.updateLogNormal;
  const [before, after] = [update(prior, []), update(prior, data)];
  const suffix = of === 'readings' ? '' : ' of the logarithm';
  return {
    unknowns: [
      {
        name: `Mean${suffix}`,
        prior: before.mean,
        likelihood: after.meanLikelihood,
        posterior: after.mean,
      },
      {
        name: `Variance${suffix}`,
        prior: before.variance,
        likelihood: after.varianceLikelihood,
        posterior: after.variance,
      },
    ],
    next: { before: before.predictive, after: after.predictive },
    logEvidence: after.logEvidence,
    remark: 'Each curve is for one unknown, with the other integrated out.',
  };
}

export function categories(concentration: Numbers, counts: Numbers): Results {
  const after = core.updateDirichlet(concentration, counts);
  const before = core.updateDirichlet(
    concentration,
    counts.map(() => 0),
  );
  return {
    unknowns: after.shares.map((posterior, i) => ({
      name: `Share ${subscript('θ', i + 1)}`,
      prior: before.shares[i] ?? posterior,
      likelihood: after.likelihoods[i],
      posterior,
    })),
    next: { before: before.predictive, after: after.predictive, categories: true },
    logEvidence: after.logEvidence,
    remark: 'Each likelihood is that of one category against all the others.',
  };
}
