// Reads a header row: works out which field, such as the name or the date, each column holds.

const GAME_WORD = "(?:g|gm|gme|game|string|score|scratch|scr|spiel|partie|partida|juego)";

/**
 * Matches the normalized heading of a numbered game, such as "Game 2", "Gm #2", "2nd game" or "2G", and captures
 * the number.
 */
export const GAME = new RegExp(
  `^(?=\\D*(\\d\\d?))(?:(?:scratch )?${GAME_WORD} ?(?:no )?\\d\\d?|\\d\\d?(?:st|nd|rd|th)? ?${GAME_WORD})` +
    "(?: ?(?:score|total|scratch|scr|pins))?$",
);

/** For each field, the normalized headings that may name it, the preferred one first. */
export type Spellings<Field extends string> = Readonly<Record<Field, readonly (string | RegExp)[]>>;

export interface Headings<Field extends string> {
  /** The normalized text of each cell. */
  readonly headings: readonly string[];
  /** The field that each cell names, if any. */
  readonly fields: readonly (Field | undefined)[];
  /** Each field's column, from 0. If several columns name a field, the preferred spelling wins, then the leftmost. */
  readonly columns: Partial<Record<Field, number>>;
}

/**
 * Returns the field that each cell of a header row names. Games, rosters and league scores each pass their own
 * `spellings`, because one heading can mean different things: in a file of games "Team" is the player's name,
 * and in a roster it is the team that a bowler is on.
 */
export function readHeadings<Field extends string>(
  cells: readonly string[],
  spellings: Spellings<Field>,
  normalize: (cell: string) => string,
): Headings<Field> {
  const headings = cells.map(normalize);
  const fields = headings.map((heading) => fieldNamedBy(heading, spellings));
  const columns: Partial<Record<Field, number>> = {};
  for (const [column, field] of fields.entries()) {
    if (!field) continue;
    const rankAt = (index: number): number => rankOf(headings[index] ?? "", spellings[field]);
    const best = columns[field];
    if (best === undefined || rankAt(column) < rankAt(best)) columns[field] = column;
  }
  return { headings, fields, columns };
}

/** Returns the field that a normalized heading names, or undefined if it names none. */
export function fieldNamedBy<Field extends string>(
  heading: string,
  spellings: Spellings<Field>,
): Field | undefined {
  return (Object.keys(spellings) as Field[]).find((field) => rankOf(heading, spellings[field]) >= 0);
}

/** Returns lower-case words with one space between them. A heading with only symbols, such as "#", keeps them. */
export function normalizeHeading(cell: string): string {
  const words = cell.normalize("NFKC").toLowerCase();
  return words.replace(/[^\p{L}\p{M}\d]+/gu, " ").trim() || words.trim();
}

function rankOf(heading: string, spellings: readonly (string | RegExp)[]): number {
  return spellings.findIndex((each) => (typeof each === "string" ? each === heading : each.test(heading)));
}
