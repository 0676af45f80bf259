// Cuts a preview or a question down to what the page shows. A file may have half a million games, and posting or
// drawing them all would freeze the page.

import type { ChoiceNeeded, ImportPlan, NightPreview, ParsedGamesFile } from "../../../files/games/import.ts";
import { UNNAMED } from "../../../files/games/reading.ts";
import { type ColumnsInDoubt, shortList } from "../../../files/messages.ts";
import { ownNameAmong } from "./own-name.ts";

const MAX_NIGHTS = 300;
const MAX_SCORES = 30;
const MAX_OPTIONS = 1000;

/** The first items of a list, and how many it has in all. */
export interface Excerpt<Item> {
  readonly first: readonly Item[];
  readonly count: number;
}

export interface NightExcerpt extends Pick<NightPreview, "name" | "day"> {
  readonly scores: Excerpt<number>;
  readonly before?: Excerpt<number>;
}

export interface Summary
  extends Pick<
    ImportPlan["preview"],
    "counts" | "from" | "to" | "average" | "warnings" | "scorings" | "storedAs"
  > {
  /** How the file was read, as a sentence. */
  readonly description: string;
  readonly columns?: ColumnsInDoubt;
  readonly nights: Readonly<Record<NightPreview["status"], Excerpt<NightExcerpt>>>;
  readonly similar: Excerpt<NightExcerpt>;
  readonly missingGames: number;
  readonly newRegulars: { readonly count: number; readonly names: string };
  readonly hasStrangers: boolean;
  /** True if some game in the file has more than one player. */
  readonly hasSharedGames: boolean;
}

export interface Question extends Pick<ChoiceNeeded, "problem" | "choice" | "table"> {
  /** Undefined if there are too many to list, so that the answer must be typed. */
  readonly options?: readonly string[];
  readonly suggested?: string;
}

export function summaryOf({ reading, preview }: ImportPlan, ownName?: string): Summary {
  const { counts, from, to, average, scorings, storedAs, missing, newRegulars, strangers } = preview;
  const nightsThatAre = (status: NightPreview["status"]) =>
    excerptOfNights(preview.nights.filter((night) => night.status === status));
  return {
    counts,
    from,
    to,
    average,
    scorings,
    storedAs,
    warnings: [...new Set([...strangerWarning(reading, ownName), ...preview.warnings, ...reading.warnings])],
    description: reading.layout,
    columns: reading.columns,
    nights: {
      new: nightsThatAre("new"),
      there: nightsThatAre("there"),
      changed: nightsThatAre("changed"),
      missing: excerptOfNights(missing),
    },
    similar: excerptOfNights(preview.similar),
    missingGames: missing.reduce((sum, { scores }) => sum + scores.length, 0),
    newRegulars: { count: newRegulars.length, names: shortList(newRegulars) },
    hasStrangers: strangers.length > 0,
    hasSharedGames: reading.games.some(({ players }) => players.length > 1),
  };
}

// A file with one player raises no question of whose games to take, even if it is a friend's file.
function strangerWarning({ names, regulars }: ParsedGamesFile, ownName?: string): string[] {
  const [name, ...others] = names;
  if (!ownName || regulars || !name || others.length > 0 || name === UNNAMED) return [];
  return ownNameAmong(names, ownName)
    ? []
    : [`The only name in the file is ${name}. These games will count as yours.`];
}

export function excerptOfNights(nights: readonly NightPreview[]): Excerpt<NightExcerpt> {
  const excerptOf = (scores: readonly number[]) => ({
    first: scores.slice(0, MAX_SCORES),
    count: scores.length,
  });
  const first = nights.slice(0, MAX_NIGHTS).map(({ name, day, scores, before }) => ({
    name,
    day,
    scores: excerptOf(scores),
    before: before && excerptOf(before),
  }));
  return { first, count: nights.length };
}

export function questionOf({ problem, choice, options, table }: ChoiceNeeded, ownName?: string): Question {
  const suggested = choice === "player" && ownName ? ownNameAmong(options, ownName) : undefined;
  return { problem, choice, table, suggested, options: options.length > MAX_OPTIONS ? undefined : options };
}
