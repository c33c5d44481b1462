import { core, format, type Law } from '#workbook';

const irregular: Record<string, string> = {
  studentT: 'Student t',
  logT: 'Log-t',
  logNormal: 'Lognormal',
  squareRootMarginal: 'Square-root marginal',
};

function inWords(name: string): string {
  return name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
}

/** Such as "Gamma: shape 2, rate 4, scale 0.25". No parameter goes unnamed. */
export function nameOf(law: Law): string {
  const family =
    irregular[law.kind] ?? inWords(law.kind).replace(/^./, (first) => first.toUpperCase());
  const parameters = core
    .describe(law)
    .parameters.map(({ name, value }) => `${inWords(name)} ${format(value)}`);
  return `${family}: ${parameters.join(', ')}`;
}
