// Describes a planned import for its user: its nights, how many games are new, and what deserves a second look.

import { averageOf } from "../../../domain/bowling/average.ts";
import { SCORINGS, type ScoringName } from "../../../domain/bowling/scoring.ts";
import { groupBy } from "../../../domain/group-by.ts";
import {
  addCounts,
  type Counts,
  countsOf,
  type EarlierNight,
  type Matching,
  NO_GAMES,
  type Verdict,
} from "../../../domain/import/matching.ts";
import {
  type BriefGame,
  countShared,
  type PlayerScore,
  scoresThatMatter,
} from "../../../domain/import/score.ts";
import type { Import } from "../../client/index.ts";
import { counted } from "../../words.ts";
import { shortList } from "../messages.ts";
import type { Assignment, Bowler } from "./bowlers.ts";
import { type DayOf, type DayRange, rangeOf } from "./days.ts";
import { dayOfKey, type NightsGame } from "./nights.ts";
import { positionInFile } from "./reading.ts";

const MAX_SAME_WARNING = 5;

/** One bowler's part in a night. */
export interface NightPreview {
  readonly status: Verdict["status"] | "missing";
  readonly name: string;
  readonly day?: string;
  readonly scores: readonly number[];
  /** The scores that these replace or, in an undo, that come back. */
  readonly before?: readonly number[];
}

export interface ImportPreview extends DayRange {
  readonly nights: readonly NightPreview[];
  /** What an earlier import of a file with this name stored, and this file lacks. */
  readonly missing: readonly NightPreview[];
  /** The new nights that are like scores which the bowler has on that day from elsewhere. Those are in `before`. */
  readonly similar: readonly NightPreview[];
  readonly counts: Counts;
  /** The scorings of the file's games, each once. */
  readonly scorings: readonly ScoringName[];
  /**
   * The scoring that an earlier import of this file gave to games which would now get another. Unless the user chose the
   * other, the caller should read the file again in this one: an alley's usual game may have changed since.
   */
  readonly storedAs?: ScoringName;
  /** Of all the file's finished games. */
  readonly average?: number;
  readonly warnings: readonly string[];
  readonly newRegulars: readonly string[];
  /** The names whose games are left out, because they are not regulars. */
  readonly strangers: readonly string[];
}

interface PreviewContext extends Pick<Assignment, "warnings" | "strangers"> {
  readonly newRegulars: readonly Bowler[];
  readonly dayOf: DayOf;
  readonly similar: readonly Verdict<NightsGame>[];
  /** A file with this name had rows without dates, and they are not how this one begins. */
  readonly isRewritten: boolean;
}

export function previewOf({ verdicts, missing }: Matching<NightsGame>, context: PreviewContext): ImportPreview {
  const games = verdicts.flatMap(({ night }) => night.games);
  const storedAs = verdicts.flatMap(replacedScorings)[0];
  const finished = scoresIn(games).filter(({ unfinished }) => !unfinished);
  return {
    nights: verdicts.flatMap(previewsOfVerdict),
    missing: missing.flatMap(({ place, games }) => previewsOf("missing", place, scoresIn(games))),
    similar: context.similar.flatMap(besideWhatItResembles),
    counts: verdicts.map(countsOf).reduce(addCounts, NO_GAMES),
    ...rangeOf(games.map(({ day }) => day)),
    scorings: scoringsOf(games),
    storedAs,
    average: averageOf(finished.map(({ total }) => total)),
    warnings: [
      ...scoringWarning(games, storedAs),
      ...futureWarning(games, context.dayOf),
      ...context.warnings,
      ...doubtsAbout(verdicts, missing, context),
    ],
    newRegulars: context.newRegulars.map(({ name }) => name),
    strangers: context.strangers,
  };
}

/** Returns a preview for each bowler who has a score in `scores`, or in `before`. `key` is the night's key or place. */
export function previewsOf(
  status: NightPreview["status"],
  key: string,
  scores: readonly PlayerScore[],
  before?: readonly PlayerScore[],
): NightPreview[] {
  const whose = ({ bowlerId, name }: PlayerScore): string => bowlerId ?? name;
  const [now, then] = [groupBy(scores, whose), groupBy(before ?? [], whose)];
  const totals = (theirs?: readonly PlayerScore[]): number[] | undefined => theirs?.map(({ total }) => total);
  return [...new Set([...now.keys(), ...then.keys()])].map((who) => ({
    status,
    name: (now.get(who) ?? then.get(who))?.[0]?.name ?? "",
    day: dayOfKey(key),
    scores: totals(now.get(who)) ?? [],
    before: totals(then.get(who)),
  }));
}

export function scoresIn(games: readonly BriefGame[] = []): PlayerScore[] {
  return games.flatMap(({ players }) => scoresThatMatter(players));
}

/** Returns, for example, "12 new games, 3 already there, 1 changed." */
export function countsInWords({ added, there, changed, removed }: Counts): string {
  const always = `${counted(added, "new game")}, ${there} already there, ${changed} changed`;
  return removed > 0 ? `${always}, ${removed} removed.` : `${always}.`;
}

/** Returns, for example, "five-pin, candlepin". */
export function titlesOf(scorings: readonly ScoringName[]): string {
  return scorings.map((scoring) => SCORINGS[scoring].title.toLowerCase()).join(", ");
}

function scoringsOf(games: readonly BriefGame[] = []): ScoringName[] {
  return [...new Set(games.map(({ scoring = "traditional" }) => scoring))];
}

function replacedScorings({ night, change }: Verdict): ScoringName[] {
  const [before, filed] = [scoringsOf(change?.before), scoringsOf(night.games)];
  return before.some((scoring) => filed.includes(scoring)) ? [] : before;
}

function previewsOfVerdict({ night, status, change }: Verdict): NightPreview[] {
  return previewsOf(
    status,
    night.place,
    scoresIn(change?.after ?? night.games),
    change && scoresIn(change.before),
  );
}

function besideWhatItResembles({ night, resembles }: Verdict): NightPreview[] {
  const [first] = previewsOf("new", night.place, scoresIn(night.games));
  return first ? [{ ...first, before: resembles }] : [];
}

/** Returns, for example, "12 games", "Up to 12 games" for an import that was cut off, or "No new games". */
export function sizeInWords({ games, status }: Import): string {
  if (games === 0) return "No new games";
  return `${status === "unfinished" ? "Up to " : ""}${counted(games, "game")}`;
}

function scoringWarning(games: readonly NightsGame[], storedAs?: ScoringName): string[] {
  if (!storedAs) return [];
  const [was, now] = [titlesOf([storedAs]), titlesOf(scoringsOf(games))];
  return [`An earlier import of this file stored these games as ${was}. They would now be ${now}.`];
}

function futureWarning(games: readonly NightsGame[], dayOf: DayOf): string[] {
  const today = dayOf({ playedAt: new Date().toISOString() }) ?? "";
  const future = games.filter(({ day = "" }) => day > today);
  const [first] = future;
  if (!first) return [];
  const all = future.length > 1 ? `${future.length} games are dated` : "A game is dated";
  return [
    `${all} in the future. ${positionInFile(first.filed)} has ${first.day}. Check the year, and that the day and the month are the right way round.`,
  ];
}

function doubtsAbout(
  verdicts: readonly Verdict<NightsGame>[],
  missing: readonly EarlierNight[],
  { isRewritten }: PreviewContext,
): string[] {
  const added = new Set(
    verdicts.flatMap(({ night, status }) => (status === "new" ? whoAndWhat(night.games) : [])),
  );
  const moved = missing.filter(({ games }) => added.has(whoAndWhat(games))).length;
  const movedWarning = `The file now has another date for the scores of ${counted(moved, "night")}. Remove the nights that are no longer in the file, or those games will be there twice.`;
  const mended = verdicts.flatMap(({ night, isMended, earlier }) =>
    isMended && earlier
      ? `${whoAndWhen(night.games)} has ${totalsIn(earlier.games)}, and the file has ${totalsIn(night.games)}. That night was changed on Pinfall after its import, so it stays as it is.`
      : [],
  );
  const rewritten =
    "An earlier import of this file had other rows without dates, so all of these count as new. If this is a corrected copy of that file, undo that import.";
  return [
    ...(moved > 0 ? [movedWarning] : []),
    ...firstFew(mended),
    ...firstFew(verdicts.flatMap(otherNightWarning)),
    ...firstFew(verdicts.flatMap(repeatWarning)),
    ...(isRewritten ? [rewritten] : []),
  ];
}

// Two leagues' programs may both call their file scores.csv.
function otherNightWarning({ night, change }: Verdict<NightsGame>): string[] {
  const [before = [], after = []] = [scoresIn(change?.before), scoresIn(change?.after)].map((scores) =>
    scores.map(({ total }) => total),
  );
  if (before.length < 2 || countShared(before, after) > 0) return [];
  return [
    `${whoAndWhen(night.games)} has none of the scores that a file of this name had before, and they would be replaced. If this is a second league on that day, give the file another name.`,
  ];
}

function repeatWarning({ status, games }: Verdict<NightsGame>): string[] {
  const rows = [...groupBy(games, ({ filed }) => filed.line).values()].filter((row) => row.length > 1);
  const twice = [...groupBy(rows, totalsIn).values()].find((same) => same.length > 1);
  const [first, second] = (twice ?? []).map(([game]) => game?.filed.line);
  return status !== "there" && twice
    ? [
        `Lines ${first} and ${second} have the same bowler, day and scores, and count as two series. If the row was pasted twice, delete one.`,
      ]
    : [];
}

function firstFew(warnings: readonly string[]): readonly string[] {
  const more = warnings.length - MAX_SAME_WARNING;
  return more > 0
    ? [...warnings.slice(0, MAX_SAME_WARNING), `The same holds for ${counted(more, "more night")}.`]
    : warnings;
}

function whoAndWhen(games: readonly NightsGame[]): string {
  return `On ${games[0]?.day}, ${scoresIn(games)[0]?.name}`;
}

function whoAndWhat(games: readonly BriefGame[]): string {
  return scoresIn(games)
    .map(({ bowlerId, total }) => `${bowlerId} ${total}`)
    .join();
}

function totalsIn(games: readonly BriefGame[]): string {
  return listed(scoresIn(games).map(({ total }) => total));
}

function listed(totals: readonly number[]): string {
  return shortList(totals.map(String));
}
