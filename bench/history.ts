// Measures what an app pays for five views of an account's history, with a year of games and with ten times as
// many. It checks each answer against the scores that it stored.

import assert from "node:assert/strict";
import { PinfallClient } from "../clients/client/index.ts";
import type { PastBowl } from "../domain/bowling/ball.ts";
import { type Line, readBowls } from "../domain/bowling/line.ts";
import { totalOf } from "../domain/bowling/scorecard.ts";
import { TRADITIONAL } from "../domain/bowling/scoring.ts";
import { times } from "../domain/times.ts";
import { changeTags } from "../functions/accounts/tags.ts";
import { hashOf, resultItem } from "../functions/bowlers/results.ts";
import { internalChange } from "../functions/keeper/changes.ts";
import { allowed } from "../functions/problem.ts";
import { putItem } from "../functions/table/dynamo.ts";
import { gameOfBalls, type Random, seeded } from "./balls.ts";
import { type Figures, formatCount, NAMES, percentile, type Rig, storeOf, unitsOf } from "./rig.ts";

const FIRST_NIGHT = Date.parse("2026-01-01T19:00Z");
const YEAR_MS = 364 * 24 * 60 * 60 * 1000;
const YEAR = { from: "2026-01-01", to: "2026-12-31", timeZone: "America/Chicago" };
const NIGHTS = 800;
const GAMES_A_NIGHT = 3;
const BALLS = ["Zen", "Phaze II", "Black Widow", "White Dot"];
const OILS = ["House", "Sport"];
const RECENT_EVENINGS = 10;
const READINGS = 5;
const TARGET_BYTES = 20_000;

interface Person {
  readonly name: string;
  readonly bowlerId: string;
  readonly token: string;
  readonly client: PinfallClient;
}

/** The account that is measured, its friends, and every game that it has bowled. */
interface Club {
  readonly me: Person;
  readonly friends: readonly Person[];
  readonly random: Random;
  readonly bowled: Bowled[];
}

interface Night {
  readonly playedAt: string;
  /** The friends who bowl with the account. */
  readonly party: readonly Person[];
  readonly tags: { readonly ball: string; readonly oil: string };
}

interface Bowled extends Night {
  readonly id: string;
  /** The account's score, and then those of the party. */
  readonly totals: readonly number[];
}

/** Makes an app's request. Returns a function that throws if the answer is wrong, so that checking is not timed. */
type View = (client: PinfallClient) => Promise<() => void>;

// One night in ten is bowled through the API, which makes 240 games. Then the others are added, to make 2,400.
export async function history(rig: Rig): Promise<Figures> {
  const club = await newClub(rig);
  const nights = times(NIGHTS, (number) => nightOf(club, number));
  const isAmongFirst = (_: Night, number: number): boolean => number % 10 === 8;
  const few = await measureAfter(rig, club, nights.filter(isAmongFirst), bowlNight);
  const others = nights.filter((night, number) => !isAmongFirst(night, number));
  return { ...few, ...(await measureAfter(rig, club, others, (_, night) => storeNight(rig, club, night))) };
}

/** Adds the nights, and measures each view. The last night is always bowled, as it is what has changed. */
async function measureAfter(
  rig: Rig,
  club: Club,
  nights: readonly Night[],
  add: typeof bowlNight,
): Promise<Figures> {
  for (const night of nights.slice(0, -1)) await add(club, night);
  await rig.service.settled();
  const { cursor } = await club.me.client.me.listChanges();
  for (const night of nights.slice(-1)) await bowlNight(club, night);
  await rig.service.settled();
  club.bowled.sort((one, other) => one.playedAt.localeCompare(other.playedAt));
  const figures: Figures = {};
  for (const [what, view] of Object.entries(viewsOf(club, cursor)))
    figures[`${club.bowled.length}, ${what}`] = await measure(rig, club.me.token, view);
  return figures;
}

async function newClub({ client, service }: Rig): Promise<Club> {
  const [me, ...friends] = await Promise.all(
    NAMES.map(async (name) => {
      const { token, bowlerId } = await client.me.create({ name });
      return { name, bowlerId, token, client: new PinfallClient({ url: service.url, account: token }) };
    }),
  );
  assert(me);
  return { me, friends, random: seeded("history"), bowled: [] };
}

function nightOf({ friends, random }: Club, number: number): Night {
  const any = (count: number): number => Math.floor(random() * count);
  return {
    playedAt: new Date(FIRST_NIGHT + Math.floor((number / NIGHTS) * YEAR_MS)).toISOString(),
    party: [...friends, ...friends].slice(any(friends.length)).slice(0, 1 + any(2)),
    tags: { ball: BALLS[any(BALLS.length)] ?? "", oil: OILS[any(OILS.length)] ?? "" },
  };
}

/** The account makes a series and tags its first game, and the party joins with a code. */
async function bowlNight({ me, random, bowled }: Club, night: Night): Promise<void> {
  const { playedAt, party, tags } = night;
  const others = party.map(({ name }) => ({ name, bowls: gameOfBalls(random) }));
  const players = [{ me: true, bowls: gameOfBalls(random) }, ...others];
  const first = await me.client.me.createGame({ players, playedAt });
  const { code } = await me.client.invite(first, { pick: true });
  for (const [index, { client }] of party.entries()) await client.me.join({ code, player: index + 2 });
  await me.client.me.changeGame(first.id, { tags });
  const next = (id: string) => {
    const scores = players.map((_, index) => ({ player: index + 1, bowls: gameOfBalls(random) }));
    return me.client.next({ id, token: first.token }, { players: scores, playedAt });
  };
  const second = await next(first.id);
  for (const game of [first, second, await next(second.id)])
    bowled.push({ ...night, id: game.id, totals: game.players.map(({ total }) => total) });
}

/** Writes only the account's results and tags, as the service stores them, which is many times quicker. */
async function storeNight(rig: Rig, { me, random, bowled }: Club, night: Night): Promise<void> {
  const idOf = (number: number): string => hashOf(`${night.playedAt} ${number}`);
  for (let number = 1; number <= GAMES_A_NIGHT; number++) {
    const [gameId, playedAt, line] = [idOf(number), Date.parse(night.playedAt), lineOf(gameOfBalls(random))];
    const opponents = night.party.map(({ bowlerId }) => ({
      account: bowlerId,
      total: totalOf(lineOf(gameOfBalls(random)), TRADITIONAL),
    }));
    const series = number > 1 ? { key: idOf(1), number } : undefined;
    const result = { gameId, line, scoring: "traditional", counted: true, series, seat: 1, opponents } as const;
    const address = { bowler: me.bowlerId, gameId, playedAt };
    await putItem(storeOf(rig), resultItem(address, { created: playedAt, version: 1 }, result), {});
    const totals = [totalOf(line, TRADITIONAL), ...opponents.map(({ total }) => total)];
    bowled.push({ ...night, id: gameId, totals });
  }
  const place = { key: hashOf(idOf(1)), number: 1 };
  await changeTags(storeOf(rig), me.bowlerId, place, internalChange("tag", idOf(1)), night.tags);
}

function lineOf(bowls: readonly PastBowl[]): Line {
  return allowed(readBowls(bowls, TRADITIONAL));
}

function viewsOf({ bowled, friends }: Club, cursor: string): Record<string, View> {
  return {
    "recent evenings": async ({ me }) => {
      const { items } = await me.listSeries({ limit: RECENT_EVENINGS });
      const listed = [...items].reverse().flatMap(({ games }) => games.map(({ id, total }) => [id, total]));
      const latest = bowled.slice(-RECENT_EVENINGS * GAMES_A_NIGHT);
      return () =>
        assert.deepEqual(
          listed,
          latest.map((game) => [game.id, myScore(game)]),
        );
    },
    "12-month trend": async ({ me }) => {
      const { groups } = await me.getStats({ ...YEAR, groupBy: "month" });
      return () => checkGroups(groups, bowled, monthOf);
    },
    "by ball": async ({ me }) => {
      const { groups } = await me.getStats({ groupBy: "tag:ball" });
      return () => checkGroups(groups, bowled, ({ tags }) => tags.ball);
    },
    "head-to-head": async ({ me }) => {
      const { items } = await me.listOpponents();
      return () =>
        assert.deepEqual(new Set(items), new Set(friends.map(({ name }) => recordAgainst(name, bowled))));
    },
    "what changed": async ({ me }) => {
      const { items } = await me.listChanges(cursor);
      const latest = bowled.slice(-GAMES_A_NIGHT).map(({ id }) => ({ gameId: id, deleted: false }));
      return () => assert.deepEqual(new Set(items), new Set(latest));
    },
  };
}

function checkGroups(
  groups: readonly { readonly key: string; readonly games: number; readonly pinfall: number }[] = [],
  bowled: readonly Bowled[],
  keyOf: (bowled: Bowled) => string,
): void {
  const expected = [...new Set(bowled.map(keyOf))].sort().map((key) => {
    const scores = bowled.filter((each) => keyOf(each) === key).map(myScore);
    return { key, games: scores.length, pinfall: scores.reduce((sum, score) => sum + score) };
  });
  assert.deepEqual(
    groups.map(({ key, games, pinfall }) => ({ key, games, pinfall })),
    expected,
  );
}

function recordAgainst(name: string, bowled: readonly Bowled[]): object {
  const leads = bowled.flatMap((game) =>
    game.party.flatMap((friend, index) =>
      friend.name === name ? Math.sign(myScore(game) - (game.totals[index + 1] ?? 0)) : [],
    ),
  );
  const [won, lost, tied] = [1, -1, 0].map((sign) => leads.filter((lead) => lead === sign).length);
  return { name, games: leads.length, won, lost, tied };
}

function monthOf({ playedAt }: Bowled): string {
  return new Date(playedAt).toLocaleDateString("sv", { timeZone: YEAR.timeZone }).slice(0, 7);
}

function myScore({ totals }: Bowled): number {
  return totals[0] ?? 0;
}

async function measure(rig: Rig, token: string, view: View): Promise<string> {
  const plain = await read(rig, token, view, "identity");
  const readings = [];
  for (let count = 0; count < READINGS; count++) readings.push(await read(rig, token, view, "gzip"));
  const verdict = plain.requests === 1 && plain.bytes < TARGET_BYTES ? "" : "; MISSES THE TARGET";
  return [
    `${plain.requests} request${plain.requests === 1 ? "" : "s"}`,
    `${formatCount(plain.bytes)} bytes plain and ${formatCount(readings[0]?.bytes ?? 0)} gzipped`,
    `${plain.units} read units`,
    `${percentile(readings.map(({ ms }) => ms)).toFixed(0)} ms${verdict}`,
  ].join(", ");
}

/** Counts the bodies' bytes as they were sent, before `fetch` decompresses them. */
async function read(
  { service, calls }: Rig,
  account: string,
  view: View,
  encoding: string,
): Promise<Record<"requests" | "bytes" | "units" | "ms", number>> {
  const sizes: number[] = [];
  const counting: typeof fetch = async (url, init) => {
    const response = await fetch(url, { ...init, headers: { ...init?.headers, "accept-encoding": encoding } });
    sizes.push(Number(response.headers.get("content-length")));
    return response;
  };
  calls.length = 0;
  const start = performance.now();
  const check = await view(new PinfallClient({ url: service.url, account, attempts: 1, fetch: counting }));
  const ms = performance.now() - start;
  check();
  return {
    requests: sizes.length,
    bytes: sizes.reduce((sum, size) => sum + size),
    units: unitsOf(calls, /./),
    ms,
  };
}
