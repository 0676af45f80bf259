// Makes the largest league that the limits allow, with every match started and every score often corrected.

import { hash } from "node:crypto";
import { BatchWriteItemCommand } from "@aws-sdk/client-dynamodb";
import type { NewLeague } from "../clients/client/index.ts";
import {
  MAX_GAMES_A_NIGHT,
  MAX_MEMBERS,
  MAX_TEAM_SIZE,
  MAX_TEAMS,
  MAX_WEEKS,
} from "../domain/league/league.ts";
import type { TeamScores } from "../domain/league/scores.ts";
import { type LedgerItem, RECENT_KEYS, saveLedger } from "../functions/keeper/ledger.ts";
import { matchItem } from "../functions/leagues/matches.ts";
import { scoresItemWithAllKeys } from "../functions/leagues/scores.ts";
import type { Store } from "../functions/services.ts";
import { getItem, inParallel } from "../functions/table/dynamo.ts";
import { type Rig, storeOf } from "./rig.ts";

const BATCH = 25;

export const LARGEST_ROSTER = {
  name: nameFor("league"),
  rules: {
    teamSize: MAX_TEAM_SIZE,
    games: MAX_GAMES_A_NIGHT,
    handicap: { basis: 220, percent: 90 },
    points: { bowlerGame: 1, bowlerSeries: 1 },
  },
  teams: Array.from({ length: MAX_TEAMS }, (_, index) => ({ name: nameFor(`team ${index}`) })),
  members: Array.from({ length: MAX_MEMBERS }, (_, index) => ({
    name: nameFor(`member ${index}`),
    team: 1 + (index % MAX_TEAMS),
    enteringAverage: 180,
  })),
} satisfies NewLeague;

export async function largestLeague(rig: Rig): Promise<string> {
  const store = storeOf(rig);
  const league = await rig.client.leagues.create(LARGEST_ROSTER);
  const { id, schedule } = await rig.client.leagues.setSchedule(league, {
    firstDate: "2026-01-06",
    weeks: MAX_WEEKS,
  });
  for (let team = 1; team <= MAX_TEAMS; team++) {
    const nights = schedule.map(({ number: week }) => scoresItemWithAllKeys(store, id, { week, team }));
    await saveInEach(store, nights, scoresOf(team));
  }
  const matches = schedule.flatMap(({ number: week, matches: pairs = [] }) =>
    pairs.map(({ teams }) => matchItem(store, { league: id, week, teams })),
  );
  await saveInEach(store, matches, { gameId: id });
  return id;
}

// Forty characters of four bytes, which deflate badly.
function nameFor(seed: string): string {
  const bytes = [...hash("sha512", seed, "buffer").subarray(0, 41)];
  return String.fromCodePoint(
    ...bytes.slice(1).map((byte, at) => 0x20000 + ((bytes[at] ?? 0) % 160) * 256 + byte),
  );
}

function scoresOf(team: number): TeamScores {
  const lines = Array.from({ length: MAX_TEAM_SIZE }, (_, place) => ({
    member: team + place * MAX_TEAMS,
    games: Array.from({ length: MAX_GAMES_A_NIGHT }, (_, game) => ({ total: 100 + team + place + game })),
  }));
  return { entered: { lines }, bowled: { lines } };
}

/** Saves one ledger, with all the keys that it remembers, and copies its item. The API would take an hour. */
async function saveInEach<State>(
  store: Store,
  [first, ...others]: readonly LedgerItem<State>[],
  state: State,
): Promise<void> {
  if (!first) return;
  await saveLedger(store, first, {
    version: 0,
    state,
    stamps: Array(first.recentKeys ?? RECENT_KEYS).fill({ key: 0, request: 0 }),
  });
  const item = await getItem(store, first.key);
  const puts = others.map(({ key }) => ({ PutRequest: { Item: { ...item, ...key } } }));
  const batches = Array.from({ length: Math.ceil(puts.length / BATCH) }, () => puts.splice(0, BATCH));
  await inParallel(batches, (batch) =>
    store.dynamo.send(new BatchWriteItemCommand({ RequestItems: { [store.tableName]: batch } })),
  );
}
