// The laws that simulated truths and data come from. They share only uniform numbers with the core,
// so a fault in one of its samplers or parametrisations cannot cancel out.

export type Uniforms = () => number;

export interface Law {
  draw(uniform: Uniforms): number;
  /** The log density, without its constants and gamma functions. */
  logKernel(x: number): number;
}

export const repeat = <T>(count: number, make: (i: number) => T): T[] =>
  Array.from({ length: count }, (_, i) => make(i));
export const total = (values: number[]): number => values.reduce((sum, x) => sum + x, 0);
export const logistic = (x: number): number => 1 / (1 + Math.exp(-x));
const xLogY = (x: number, y: number): number => (x === 0 ? 0 : x * Math.log(y));
const wait = (u: Uniforms): number => -Math.log(u());

export const uniform = (lower: number, upper: number): Law => ({
  draw: (u) => lower + (upper - lower) * u(),
  logKernel: (x) => (x < lower || x > upper ? -Infinity : -Math.log(upper - lower)),
});

export const normal = (mean: number, sd: number): Law => ({
  draw: (u) => mean + sd * Math.sqrt(-2 * Math.log(u())) * Math.cos(2 * Math.PI * u()),
  logKernel: (x) => -Math.log(sd) - ((x - mean) / sd) ** 2 / 2,
});

/** A sum of exponentials, and Jöhnk's method for the fraction of the shape. */
function standardGamma(shape: number, u: Uniforms): number {
  if (shape >= 1) return standardGamma(shape - 1, u) + wait(u);
  if (shape === 0) return 0;
  const [x, y] = [u() ** (1 / shape), u() ** (1 / (1 - shape))];
  return x + y > 1 ? standardGamma(shape, u) : (wait(u) * x) / (x + y);
}

export const gamma = (shape: number, rate: number): Law => ({
  draw: (u) => standardGamma(shape, u) / rate,
  logKernel: (x) => shape * Math.log(rate) + xLogY(shape - 1, x) - rate * x,
});

export function dirichlet(shapes: ArrayLike<number>, u: Uniforms): number[] {
  const parts = Array.from(shapes, (shape) => standardGamma(shape, u));
  return parts.map((part) => part / total(parts));
}

export const beta = (a: number, b: number): Law => ({
  draw: (u) => dirichlet([a, b], u)[0] ?? Number.NaN,
  logKernel: (x) => xLogY(a - 1, x) + xLogY(b - 1, 1 - x),
});

export const binomial = (trials: number, p: number): Law => ({
  draw: (u) => total(repeat(trials, () => Number(u() < p))),
  logKernel: (k) => xLogY(k, p) + xLogY(trials - k, 1 - p),
});

export const poisson = (mean: number): Law => ({
  draw(u) {
    let count = 0;
    for (let time = wait(u); time < mean; time += wait(u)) count++;
    return count;
  },
  logKernel: (k) => xLogY(k, mean) - mean,
});

/** Failures before `size` successes. */
export const negativeBinomial = (size: number, p: number): Law => ({
  draw: (u) => poisson(gamma(size, p / (1 - p)).draw(u)).draw(u),
  logKernel: (k) => size * Math.log(p) + xLogY(k, 1 - p),
});

/** From 1. */
export const categorical = (chances: number[]): Law => ({
  draw(u) {
    const point = u();
    return 1 + chances.slice(1).filter((_, k) => total(chances.slice(0, k + 1)) < point).length;
  },
  logKernel: (k) => Math.log(chances[k - 1] ?? 0),
});

export const certain = (value: number): Law => ({
  draw: () => value,
  logKernel: (x) => Math.log(Number(x === value)),
});

export const truncated = (law: Law, lower: number, upper: number): Law => ({
  draw(u) {
    const x = law.draw(u);
    return x > lower && x < upper ? x : this.draw(u);
  },
  logKernel: law.logKernel,
});

/** The law of `forth(x)`, without the Jacobian. */
export const mapped = (
  law: Law,
  forth: (x: number) => number,
  back: (y: number) => number,
): Law => ({
  draw: (u) => forth(law.draw(u)),
  logKernel: (y) => law.logKernel(back(y)),
});

const reciprocal = (x: number): number => 1 / x;
export const inverseGamma = (shape: number, scale: number): Law =>
  mapped(gamma(shape, scale), reciprocal, reciprocal);
export const exponentiated = (law: Law): Law => mapped(law, Math.exp, Math.log);

export const mixture = (weight: number, first: Law, second: Law): Law => ({
  draw: (u) => (u() < weight ? first : second).draw(u),
  logKernel: (x) => Math.max(first.logKernel(x), second.logKernel(x)),
});
