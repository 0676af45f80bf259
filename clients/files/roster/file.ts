// Converts a roster's file to text. The page shows that text in the box for a pasted roster, where the
// secretary can correct it.

import { openLeagueFile } from "../league-rows.ts";
import { ChoiceNeeded } from "../messages.ts";
import type { Row } from "../rows.ts";
import { readRoster, requireRosterSize } from "./roster.ts";

export interface RosterSheet {
  readonly name: string;
  readonly text: string;
}

/**
 * Returns each sheet that is not empty. A text file is one sheet. The first sheet with bowlers comes first, ahead of
 * any notes or blank template.
 */
export async function readRosterSheets(file: Blob, teamSize: number): Promise<RosterSheet[]> {
  const { text, readSheets } = await openLeagueFile(file);
  const sheets =
    text === undefined
      ? (await readSheets()).map(({ name, loose }) => ({ name, text: textOf([...loose()]) }))
      : [{ name: "", text }];
  const filled = sheets.filter((sheet) => sheet.text.trim());
  if (filled.length === 0) throw new Error("The file is empty.");
  const first = filled.find((sheet) => hasBowlers(sheet.text, teamSize)) ?? filled[0];
  requireRosterSize(first?.text ?? "");
  return filled.sort((one, other) => Number(other === first) - Number(one === first));
}

function hasBowlers(text: string, teamSize: number): boolean {
  try {
    return readRoster(text, teamSize).members.length > 0;
  } catch (error) {
    return error instanceof ChoiceNeeded;
  }
}

// Writes tab-separated text. Empty rows are kept, because they may separate the teams, and so that a line
// number in a message is the sheet's row number.
function textOf(rows: readonly Row[]): string {
  const written = (cell: string) =>
    cell.replace(/\s+/g, " ").replace(/^".*/, (quoted) => `"${quoted.replaceAll('"', '""')}"`);
  return rows
    .map(
      ({ line, cells }, index) =>
        "\n".repeat(line - (rows[index - 1]?.line ?? 1)) + cells.map(written).join("\t"),
    )
    .join("");
}
