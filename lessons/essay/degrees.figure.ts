export { default } from '../skiing-days/degrees.figure.ts';
