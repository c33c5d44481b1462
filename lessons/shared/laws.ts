import { core, format, type Law, percent } from '#workbook';

const irregular: Record<string, string> = {
  studentT: 'Student t',
  betaBinomial: 'Beta-binomial',
  logT: 'Log-t',
  logNormal: 'Lognormal',
  squareRootMarginal: 'Square-root marginal',
};

function inWords(name: string): string {
  return name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
}

/** Such as "Gamma: shape = 2, rate = 4, scale = 0.25". No parameter goes unnamed. */
export function nameOf(law: Law): string {
  if (law.kind === 'mixture') {
    const weights = core.describe(law).parameters;
    return law.components
      .map((part, i) => `${percent(weights[i]?.value)} ${nameOf(part)}`)
      .join('; ');
  }
  const family =
    irregular[law.kind] ?? inWords(law.kind).replace(/^./, (first) => first.toUpperCase());
  const parameters = core
    .describe(law)
    .parameters.map(({ name, value }) => `${inWords(name)}\u00a0=\u00a0${format(value)}`);
  return `${family}: ${parameters.join(', ')}`;
}

/** The value of one of the parameters that `core.describe` names. */
export function parameter(law: Law, wanted: 'shape' | 'rate' | 'scale'): number | undefined {
  return core.describe(law).parameters.find(({ name }) => name === wanted)?.value;
}
