// Plans an import into an account or an alley: compares the file with what is there, and lists the nights to store. It only
// reads from the server.

import {
  type EarlierNight,
  type Matching,
  matchNights,
  type Verdict,
} from "../../../domain/import/matching.ts";
import type { NewNightGame } from "../../../domain/import/night.ts";
import type { PlayerScore } from "../../../domain/import/score.ts";
import type { Import, Night, PinfallClient } from "../../client/index.ts";
import { nameKey } from "../names.ts";
import {
  type Assignment,
  assignBowlers,
  type Bowler,
  bowlerOf,
  chosenGames,
  type Recipient,
} from "./bowlers.ts";
import { type DayOf, dayIn, rangeOf } from "./days.ts";
import { beginningsOf, summaryOfRows, type UndatedRows } from "./digest.ts";
import { dayOfKey, keyAt, type NightsGame, type NightToImport, nightsIn, requestsFor } from "./nights.ts";
import { type ImportPreview, previewOf, scoresIn } from "./preview.ts";
import type { ParsedGamesFile } from "./reading.ts";
import {
  type FileName,
  hasSameName,
  listStandingImports,
  type Survey,
  type SurveyScope,
  takeSurvey,
} from "./survey.ts";

/** Without `alley`, the games go to the client's account. */
export interface ImportTarget extends Recipient {
  /** Without its folder. An import corrects the nights that an earlier one with this name stored. */
  readonly fileName: string;
  /** The zone in which a game's time falls on a day. By default it is the device's. */
  readonly timeZone?: string;
  /** Leave out each new night that is like scores which its bowler already has on that day. */
  readonly skipSimilar?: boolean;
}

/** One request: it stores `games` under the night's `key`, if that still has this `version`. */
export interface NightWrite extends Pick<Night, "key" | "version"> {
  readonly games: readonly NewNightGame[];
}

/** What must be written for one of the file's nights, or to remove a night that the file lacks. */
export interface Step {
  readonly place: string;
  readonly writes: readonly NightWrite[];
}

export interface ImportPlan {
  readonly reading: ParsedGamesFile;
  readonly target: ImportTarget;
  readonly file: FileName;
  readonly rows: UndatedRows;
  /** The latest import of a file with this name, if it was cut off and this one can go on with it. */
  readonly unfinished?: Import;
  readonly survey: Survey;
  readonly twins: Matching<NightsGame>["twins"];
  /** One for each of the file's nights. A night that is already there has no writes. */
  readonly steps: readonly (Step & { readonly verdict: Verdict<NightsGame> })[];
  readonly removals: readonly (Step & { readonly night: EarlierNight })[];
  /** By their ids within the file. */
  readonly regulars: Assignment["regulars"];
  /** The regulars to create first. The steps cannot name them, so the import is planned again after that. */
  readonly newRegulars: readonly Bowler[];
  readonly preview: ImportPreview;
}

/** What the earlier imports have to do with a file. */
interface FilePast extends Pick<ImportPlan, "file" | "rows"> {
  readonly namesakes: readonly Import[];
  /** Of the file's rows without dates, and of each earlier file whose rows they begin with. */
  readonly digests: readonly string[];
  readonly earlierRows: readonly string[];
  readonly isRewritten: boolean;
}

/** `added` are regulars who have been created for this import, and whom no record of an import knows yet. */
export async function planImport(
  client: PinfallClient,
  reading: ParsedGamesFile,
  target: ImportTarget,
  added: Import["regulars"] = [],
): Promise<ImportPlan> {
  const chosen = chosenGames(reading, { ...target, account: !target.alley });
  const imports = await listStandingImports(client, target);
  const { file, rows, namesakes, digests, earlierRows, isRewritten } = pastOf(reading, target, imports);
  const pairings = [{ regulars: added }, ...(reading.regulars ? imports : namesakes)].flatMap(
    (each) => each.regulars ?? [],
  );
  const assignment = await assignBowlers(client, reading, chosen, target, pairings);
  const dayOf = dayIn(target.timeZone);
  const nights = nightsIn(assignment, dayOf, rows.digest);
  const scope = { ...scopeOf(reading, assignment, nights, dayOf), alley: target.alley };
  const survey = await takeSurvey(client, { ...scope, namesakes, rows: digests, earlierRows });
  const { similar, ...matching } = compare(nights, survey, assignment, target);
  const newRegulars = regularsToAdd(assignment, matching.verdicts);
  const preview = previewOf(matching, { ...assignment, newRegulars, dayOf, isRewritten, similar });
  const unfinished = namesakes.slice(0, 1).find((last) => canGoOn(last, rows, preview));
  const work = { ...stepsFor(matching, survey), regulars: assignment.regulars, newRegulars };
  return { reading, target, file, rows, unfinished, survey, ...work, preview };
}

function compare(
  nights: readonly NightToImport[],
  { earlier, present }: Survey,
  assignment: Assignment,
  target: ImportTarget,
): Matching<NightsGame> & { readonly similar: readonly Verdict<NightsGame>[] } {
  const { verdicts, ...rest } = matchNights(
    nights,
    followingMoves(withinTarget(earlier, assignment, target), nights),
    present,
  );
  const similar = verdicts.filter(({ resembles }) => resembles);
  return { ...rest, similar, verdicts: verdicts.filter(({ resembles }) => !(resembles && target.skipSimilar)) };
}

// Suppose that a bowler mends a night's date on Pinfall, and then in the file too. The night is still stored under its old day,
// and the file's night of the new day is the one that corrects it.
function followingMoves(earlier: Survey["earlier"], nights: readonly NightToImport[]): Survey["earlier"] {
  const filed = new Set(nights.map(({ place }) => place));
  const unanswered = new Set(filed);
  for (const { place } of earlier) unanswered.delete(place);
  return earlier.map((night) => {
    const [day, ...others] = new Set(night.games.map(({ days }) => days[0]));
    const place = night.place.replace(dayOfKey(night.place) ?? "", day ?? "");
    return !filed.has(night.place) && others.length === 0 && unanswered.delete(place)
      ? { ...night, place }
      : night;
  });
}

function pastOf(
  { sheet, undated, games }: ParsedGamesFile,
  { fileName }: ImportTarget,
  imports: readonly Import[],
): FilePast {
  const [file, rows] = [{ name: fileName, sheet }, summaryOfRows(undated)];
  const namesakes = imports.filter((each) => hasSameName(each, file));
  const beginnings = beginningsOf(
    undated,
    imports.flatMap((each) => each.rows ?? []),
  );
  const digests = rows.count > 0 ? [rows, ...beginnings].map(({ digest }) => digest) : [];
  const others = namesakes
    .flatMap((each) => each.rows?.digest ?? [])
    .filter((digest) => !digests.includes(digest));
  // If the file has no dates, the other rows of an earlier file with its name may be another week's, so they are not
  // reported as missing. If it has dates, they may be the same games with dates added, so they are compared.
  const hasDates = games.some(({ position }) => !position);
  const isRewritten = !hasDates && beginnings.length === 0 && others.length > 0;
  return { file, rows, namesakes, digests, earlierRows: hasDates ? others : [], isRewritten };
}

// Its nights must be among those that were surveyed, so that they can be counted.
function canGoOn(last: Import, rows: UndatedRows, { from }: ImportPreview): boolean {
  const isSurveyed = (!last.from || from !== undefined) && (!last.rows || last.rows.digest === rows.digest);
  return last.status === "unfinished" && isSurveyed;
}

function scopeOf(
  reading: ParsedGamesFile,
  { me, regulars }: Assignment,
  nights: readonly NightToImport[],
  dayOf: DayOf,
): Pick<SurveyScope, "days" | "bowlerIds" | "dayOf"> {
  const bowlerIds = [me ?? [], ...regulars.values()].flat().flatMap(({ id, isNew }) => (isNew ? [] : id));
  return {
    days: reading.regulars ? undefined : rangeOf(nights.map(({ games }) => games[0]?.day)),
    bowlerIds,
    dayOf,
  };
}

// Suppose that an alley imports Ann's rows of a club's file, and then Bob's. The second import must not find that the
// file lacks Ann's nights. Nor does it lack those of a name that it has, but that is left out.
function withinTarget(
  earlier: Survey["earlier"],
  { me, regulars, strangers }: Assignment,
  { alley, player, bowlerId }: ImportTarget,
): Survey["earlier"] {
  const ids = new Set([me ?? [], ...regulars.values()].flat().map(({ id }) => id));
  const leftOut = new Set(strangers.map(nameKey));
  const isNarrowed = alley && (player !== undefined || bowlerId);
  const isWithin = (score: PlayerScore): boolean =>
    ids.has(score.bowlerId ?? "") || (!isNarrowed && !leftOut.has(nameKey(score.name)));
  return earlier.filter(({ games }) => games.length === 0 || scoresIn(games).some(isWithin));
}

// An export's regular is not added if all their games are already there under their name. An earlier release imported
// them.
function regularsToAdd(assignment: Assignment, verdicts: readonly Verdict<NightsGame>[]): Bowler[] {
  const bowlersIn = (games: readonly NightsGame[]): Set<Bowler | undefined> =>
    new Set(games.flatMap(({ filed }) => filed.players.map((player) => bowlerOf(assignment, player))));
  const playing = bowlersIn(verdicts.flatMap(({ night }) => night.games));
  const needed = bowlersIn(verdicts.flatMap(({ games }) => games));
  return [...assignment.regulars.values()].filter(
    (each) => each.isNew && (needed.has(each) || !playing.has(each)),
  );
}

function stepsFor(
  { verdicts, missing, twins }: Matching<NightsGame>,
  survey: Survey,
): Pick<ImportPlan, "steps" | "removals" | "twins"> {
  const byKey = new Map(survey.nights.map((night) => [night.key, night]));
  const stepAt = (place: string, games: readonly NightsGame[], earlier?: EarlierNight): Step => ({
    place,
    writes: writesFor(
      place,
      requestsFor(games),
      earlier?.keys.flatMap((key) => byKey.get(key) ?? []) ?? [],
      byKey,
    ),
  });
  const steps = verdicts.map((verdict) => {
    const { night, status, games, earlier } = verdict;
    return { verdict, ...stepAt(night.place, games, status === "there" ? undefined : earlier) };
  });
  return { steps, twins, removals: missing.map((night) => ({ night, ...stepAt(night.place, [], night) })) };
}

/**
 * The requests go first to the keys that this file's name has at the place, and any of those that are left over are emptied.
 * Further requests take the lowest free keys, so two imports that race to store one night ask for the same key.
 */
function writesFor(
  place: string,
  requests: readonly NewNightGame[][],
  own: readonly Night[],
  byKey: ReadonlyMap<string, Night>,
): NightWrite[] {
  const writes = own.map(({ key, version }, index) => ({ key, version, games: requests[index] ?? [] }));
  for (let number = 1; writes.length < requests.length; number++) {
    const key = keyAt(place, number);
    const { importId, version = 0 } = byKey.get(key) ?? {};
    if (!importId) writes.push({ key, version, games: requests[writes.length] ?? [] });
  }
  return writes.filter(({ games }, index) => games.length > 0 || (own[index]?.games.length ?? 0) > 0);
}
