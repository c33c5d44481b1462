export { asFactor, type Column, findColumn, type Table } from './columns.ts';
export { type Cell, writeCsv } from './csv.ts';
export { drawLines, type ParameterDraws, readDraws, writeDraws } from './draws.ts';
export { maxBytes, maxRows } from './limits.ts';
export { readList } from './list.ts';
export { readNumber } from './numbers.ts';
export { readTable, readTableFile } from './table.ts';
