import { at, type Numbers, type Panel, table } from '#workbook';

export type Matrix = readonly Numbers[];

export function diagonal(entries: readonly number[]): Matrix {
  return entries.map((entry, j) => entries.map((_, i) => (i === j ? entry : 0)));
}

export function diagonalOf(matrix: Matrix): number[] {
  return matrix.map((column, j) => at(column, j));
}

export function scaled(matrix: Matrix, factor: number): Matrix {
  return matrix.map((column) => column.map((entry) => entry * factor));
}

export function matrixTable(title: string, names: readonly string[], matrix: Matrix): Panel {
  return table({
    title,
    columns: ['', ...names],
    rows: matrix.map((column, j) => [names[j], ...column]),
    digits: 3,
  });
}
