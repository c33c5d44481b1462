import table from './skiing-days.csv?columns';

/**
 * Days with more than 25 cm of snow at Bjørnholt, near Oslo, in 109 winters from 1897 to 2022.
 *
 * The series in skiing-days.csv is simulated, since the measured one has no licence: a straight line
 * plus normal noise over the same years, adjusted until Σy, Σxy and Σy² are those of the measured
 * series. The constant and the linear model therefore give the same results on both.
 */
export const skiingDays = {
  year: table.columns.year ?? [],
  days: table.columns.days ?? [],
  simulated: !table.replaced,
};
