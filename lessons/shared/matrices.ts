import { at, type Numbers } from '#site/charts/mark.ts';

export type Matrix = readonly Numbers[];

export function diagonal(entries: readonly number[]): number[][] {
  return entries.map((entry, j) => entries.map((_, i) => (i === j ? entry : 0)));
}

export function diagonalOf(matrix: Matrix): number[] {
  return matrix.map((column, j) => at(column, j));
}

export function scaled(matrix: Matrix, factor: number): Matrix {
  return matrix.map((column) => column.map((entry) => entry * factor));
}
