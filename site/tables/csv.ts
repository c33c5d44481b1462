import Papa from 'papaparse';

type Cell = string | number | null | undefined;

/** Text that a spreadsheet would run as a formula gets a leading apostrophe. NaN is left empty. */
export function writeCsv(header: readonly string[], rows: readonly (readonly Cell[])[]): string {
  const cells = [header, ...rows].map((row) =>
    row.map((cell) => (Number.isNaN(cell) ? null : cell)),
  );
  return `${Papa.unparse(cells, { newline: '\n', escapeFormulae: /^[=+\-@\t\r]/ })}\n`;
}
