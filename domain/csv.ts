// Writes CSV that is safe to open in a spreadsheet.

// A spreadsheet runs a cell as a formula if it starts with one of these signs, unless an apostrophe comes
// first. Leading apostrophes match too, so that a name which really starts with `'=` survives being written and
// read back.
const FORMULA = /^'*[=+\-@＝＋－＠]/;

/** Returns the rows as CSV text. It starts with a byte order mark, which tells Excel that the file is UTF-8. */
export function csvOf(rows: readonly (readonly string[])[]): string {
  return `\ufeff${rows.map((row) => `${row.map(quoted).join(",")}\r\n`).join("")}`;
}

/**
 * Returns the name as a cell, with an apostrophe in front if a spreadsheet would otherwise run it as a formula.
 */
export function cellForName(name: string): string {
  return FORMULA.test(name) ? `'${name}` : name;
}

/** The inverse of `cellForName`. Returns the name without the apostrophe that was added. */
export function nameInCell(cell: string): string {
  return cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell;
}

// A cell with a semicolon is quoted too. Some spreadsheets split on semicolons, so that the name `a;=1` would
// otherwise become two cells, the second of them a formula.
function quoted(cell: string): string {
  return /[",;\n]/.test(cell) ? `"${cell.replace(/"/g, '""')}"` : cell;
}
