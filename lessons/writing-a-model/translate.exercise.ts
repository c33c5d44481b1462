import { exercise, picker } from '#workbook';

export default exercise({
  given: { sd: 5, scale: 4 },
  vary(seed) {
    const pick = picker(seed);
    return { sd: pick(0.1, 0.5, 2, 10, 20), scale: pick(0.2, 0.5, 5, 8, 10) };
  },
  solve: ({ sd, scale }) => ({ precision: sd ** -2, rate: 1 / scale }),
  mistakes: ({ sd, scale }) => ({
    precision: [
      [sd, 'That is the sd, which R’s dnorm takes. BUGS takes the precision.'],
      [sd ** 2, 'That is the variance. The precision is its reciprocal.'],
      [1 / sd, 'Square the sd before you take the reciprocal.'],
    ],
    rate: [[scale, 'That is the scale. BUGS takes its reciprocal, the rate.']],
  }),
});
