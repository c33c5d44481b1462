export { asFactor, type Column, findColumn, type Table } from './columns.ts';
export { writeCsv } from './csv.ts';
export { drawLines, type ParameterDraws, readDraws, writeDraws } from './draws.ts';
export { maxRows } from './limits.ts';
export { readList } from './list.ts';
export { readNumber } from './numbers.ts';
export { readTable, readTableFile } from './table.ts';
