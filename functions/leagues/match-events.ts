// Raises `league.match.finished`. A correction in one week can change the handicaps, and so the points, of later weeks. So
// each check works out the whole season, and compares every finished match with what was last announced.

import { type FinishedMatch, finishedMatches } from "../../domain/league/season.ts";
import { announce, type News } from "../events/raising.ts";
import type { Store } from "../services.ts";
import { textIn } from "../table/attributes.ts";
import type { Consumer } from "../table/stream.ts";
import { LEAGUE, loadActiveLeague } from "./league.ts";
import { isScoresItem } from "./scores.ts";
import { Season } from "./season.ts";

/** Each finished match, as its `summaryOf`. */
type Announced = readonly string[];

/** Announces the changes of a request that died before it had announced them itself. */
export const MATCH_EVENTS: Consumer<Store> = {
  handles: (item) => isScoresItem(item) || item.sk?.S === LEAGUE,
  consume: (item, services) => announceMatches(services, textIn(item, "pk")),
};

/**
 * Runs `write`, which may change the league's points, and then announces what changed. The first time, it notes
 * beforehand which matches have finished already, so that turning events on in mid-season announces no old match.
 */
export async function withMatchEvents<Result>(
  services: Store,
  league: string,
  write: () => Promise<Result>,
): Promise<Result> {
  await announce<Announced>(services, ["league", league], (announced) =>
    announced ? undefined : newsOf(services, league),
  );
  const result = await write();
  await announceMatches(services, league);
  return result;
}

// It repeats until nothing is new. Suppose that 4 points were announced, we read a correction to 3, and a second correction
// then restores the 4. The second one's request sees no difference, and announces nothing. So after announcing the 3, we must
// look again and announce the 4.
export async function announceMatches(services: Store, league: string): Promise<void> {
  const check = (announced?: Announced) => announced && newsOf(services, league, announced);
  while (await announce<Announced>(services, ["league", league], check));
}

/** Without `announced`, it returns the matches that have finished so far, and no events. */
async function newsOf(
  services: Store,
  leagueId: string,
  announced?: Announced,
): Promise<News<Announced> | undefined> {
  const record = await loadActiveLeague(services, leagueId);
  if (!record) return undefined;
  const season = await Season.load(services, record);
  const matches = finishedMatches(record.league, season.weeks);
  const known = new Set(announced);
  const fresh = announced ? matches.filter((match) => !known.has(summaryOf(match))) : [];
  if (fresh.length === 0 && matches.length === announced?.length) return undefined;
  const timestamp = new Date(services.now()).toISOString();
  const events = fresh.map((match) => ({
    key: `${record.created} ${season.version} ${summaryOf(match)}`,
    event: { type: "league.match.finished" as const, timestamp, data: { leagueId, ...match } },
  }));
  return { announced: matches.map(summaryOf), events };
}

function summaryOf({ week, teams, points }: FinishedMatch): string {
  return `${week} ${teams} ${points}`;
}
