// A table of figures, described column by column. The screens and the wall sheet draw the same ones.

import type { ComponentChildren } from "preact";

export interface Column<Row> {
  readonly heading: ComponentChildren;
  readonly cell: (row: Row) => ComponentChildren;
  /** A `label` names its row and takes the width that is left. A phone has no room for an `extra`. */
  readonly kind?: "label" | "extra" | "chief";
}

interface TableProps<Row> {
  /** One that does not apply may be left as `false`. */
  readonly columns: readonly (Column<Row> | false | undefined)[];
  readonly rows: readonly Row[];
  readonly classOf?: (row: Row) => string | undefined;
}

export function Table<Row>({ columns, rows, classOf }: TableProps<Row>) {
  const shown = columns.filter((column) => typeof column === "object");
  const headings = shown.map(({ heading, kind }, index) => (
    <th key={index} scope="col" class={kind}>
      {heading}
    </th>
  ));
  const cellsOf = (row: Row) =>
    shown.map(({ cell, kind }, index) => {
      const Cell = kind === "label" ? "th" : "td";
      return (
        <Cell key={index} scope={kind === "label" ? "row" : undefined} class={kind}>
          {cell(row)}
        </Cell>
      );
    });
  return (
    <table class="league-table">
      <thead>
        <tr>{headings}</tr>
      </thead>
      <tbody>
        {rows.map((row, index) => (
          <tr key={index} class={classOf?.(row)}>
            {cellsOf(row)}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** A column for each game of a night. */
export function gameColumns<Row>(
  games: number,
  cell: (row: Row, game: number) => ComponentChildren,
): Column<Row>[] {
  return Array.from({ length: games }, (_, game) => ({
    heading: `G${game + 1}`,
    cell: (row) => cell(row, game),
  }));
}
