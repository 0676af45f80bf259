// What the headings of a table of league scores say that its columns hold.

import { fieldNamedBy, GAME, normalizeHeading } from "../headings.ts";
import {
  columnsWith,
  IGNORE,
  isUnneeded,
  type Meanings,
  type Vocabulary,
  withNameParts,
} from "../league-columns.ts";

const HANDICAP = "(handicap|hcp|hdcp|hcap|hdc)";
const FIELDS = {
  name: [/^(full )?name$|^(bowler|player|member)( s)?( ?name)?$|^(bowlers|players)$/],
  "first name": [/^(first|given)( ?name)?$/],
  "last name": [/^(last|family|sur)( ?name)?$/],
  team: [/^team( ?name)?$/],
  "team number": [/^team ?(no|num|number|id)$/],
  week: [/^(week|wk) ?(no|num|number)?$/],
  date: [/^(game )?date( bowled| time)?$/],
  "game number": [/^(game|gm) ?(no|nr|num|number)?$/],
  handicap: [new RegExp(`^${HANDICAP}( (per )?game)?$`)],
  absence: [/^(is ?)?(blind|absent|absentee|vacant)$|^((score|game|bowler) ?)?(status|type)$/],
  // Which of the next four is a game, a series or a total depends on the other columns, and on the figures.
  scratch: [/^((game|total) )?(scratch|scr)( ?(score|game|pins|total))?$/],
  score: [/^(game ?)?(score|pins|pinfall)$/],
  series: [/^((scratch|scr) )?(series|ser)( (total|scratch))?$|^ss$/],
  total: [
    /^(grand )?(totals?|tot|sum|hs)( (pins|score))?$/,
    new RegExp(
      `^${HANDICAP} ?(total|series|score|game)$|^(total|series|score|game)( with| w| incl)? ${HANDICAP}$`,
    ),
    new RegExp(`^with ${HANDICAP}$`),
  ],
};
const NUMBERED = /^(\d)(?:(?:st|nd|rd|th)(?: game)?)?$/;
const NUMBERED_MEANING = /^game (\d+)$/;
const OF_HANDICAP = new RegExp(`\\b${HANDICAP}`);
const OF_A_SEASON = /^(games|gms|won|lost|high .*)$/;

export function scoresVocabulary(games: number): Vocabulary {
  return {
    offered: [
      ["name", "Bowler"],
      ["first name", "First name"],
      ["last name", "Last name"],
      ...Array.from({ length: games }, (_, game) => [`game ${game + 1}`, `Game ${game + 1}`] as const),
      ["score", "Score, in a row for each game"],
      ["game number", "Game no."],
      ["series", "Scratch series"],
      ["handicap", "Handicap"],
      ["total", "Total with handicap"],
      ["absence", "Blind or vacant"],
      ["team", "Team"],
      ["team number", "Team no."],
      ["week", "Week"],
      ["date", "Date"],
      [IGNORE, "Leave out"],
    ],
    repeatable: ["scratch", "series", "total", "handicap", "absence"],
    lackIn,
  };
}

function lackIn(meanings: Meanings): string | undefined {
  if (meanings.includes("score") !== hasNumberedGames(meanings)) return undefined;
  if (!hasOnlyTotals(meanings))
    return "Choose either a column for each game, or one column of scores with a row for each game.";
  const tables = Math.max(...["name", "last name"].map((name) => columnsWith(meanings, name).length), 1);
  if (["total", "handicap"].every((meaning) => columnsWith(meanings, meaning).length === tables))
    return undefined;
  return "To work out the scratch scores, Pinfall needs one “Total with handicap” and one “Handicap” for each bowler.";
}

/** True for a table with a row for each game, whose only score includes the handicap. */
export function hasOnlyTotals(meanings: Meanings): boolean {
  return meanings.includes("total") && !meanings.includes("score") && !hasNumberedGames(meanings);
}

/** "Team #" is read as "team no", and "Game #1" as "game 1". */
export function headingIn(cell: string): string {
  return normalizeHeading(cell.replace("#", " no ")).replace(/^(game|gm) no (?=\d)/, "game ");
}

/** Returns a heading's meaning, which may also be "scratch", or undefined for a heading that is not known. */
export function meaningOfHeading(cell: string): string | undefined {
  if (!cell) return undefined;
  const heading = headingIn(cell);
  const game = Number((GAME.exec(heading) ?? NUMBERED.exec(heading))?.[1]);
  if (game) return `game ${game}`;
  const isIgnored = OF_HANDICAP.test(heading) || isUnneeded(heading.replace(/^team (?=\D)/, ""));
  return fieldNamedBy(heading, FIELDS) ?? (isIgnored ? IGNORE : undefined);
}

/**
 * Returns what the cells say that their columns hold, or undefined if they are not headings of scores.
 * `meaningOf` is `meaningOfHeading`, which the caller may cache.
 */
export function knownMeanings(
  cells: readonly string[],
  meaningOf: typeof meaningOfHeading,
): Meanings | undefined {
  // Every row is tried, and a bowler's is soon ruled out by its scores.
  if (cells.some((cell) => /^\d{3}$/.test(cell))) return undefined;
  // In a row that counts up to 10, the numbers are frames.
  const isFrame = (cell: string): boolean => /^\d+$/.test(cell) && cells.includes("10");
  const meanings = withNameParts(cells.map((cell) => (isFrame(cell) ? IGNORE : meaningOf(cell))));
  const hasNames = meanings.includes("name") || meanings.includes("last name");
  if (hasNumberedGames(meanings)) return hasNames || hasWordedHeading(cells, meanings) ? meanings : undefined;
  const hasScores = ["scratch", "score", "game number"].some((meaning) => meanings.includes(meaning));
  if (!hasNames || !hasScores) return undefined;
  const isSeason = !meanings.includes("game number") && cells.some((cell) => OF_A_SEASON.test(headingIn(cell)));
  return isSeason ? undefined : meanings;
}

// "Pin Pals, Game 1, Game 2" and "Pin Pals, 1, 2, Total" are headings, but "Points, 1, 2" and "Game 1" are not.
function hasWordedHeading(cells: readonly string[], meanings: Meanings): boolean {
  const first = meanings.findIndex((meaning) => NUMBERED_MEANING.test(meaning ?? ""));
  const isWorded = (cell: string, column: number) => column >= first && meanings[column] && /\p{L}/u.test(cell);
  return first > 0 && meanings[first] === "game 1" && cells.some(isWorded);
}

export function hasNumberedGames(meanings: Meanings): boolean {
  return meanings.some((meaning = "") => NUMBERED_MEANING.test(meaning));
}

/** Returns the column of game 1, game 2 and so on, with -1 for a game that has none, or else the scores' column. */
export function gameColumns(meanings: Meanings): number[] {
  if (!hasNumberedGames(meanings)) return [meanings.indexOf("score")];
  const numbers = meanings.map((meaning = "") => Number(NUMBERED_MEANING.exec(meaning)?.[1] ?? 0));
  return Array.from({ length: Math.max(...numbers) }, (_, game) => numbers.indexOf(game + 1));
}
