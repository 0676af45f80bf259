// Measures what an app pays for five views of an account's history, with a year of games and with ten times as
// many. It checks each answer against the scores that it stored.

import assert from "node:assert/strict";
import { type Game, type Held, PinfallClient } from "../clients/client/index.ts";
import { gameOfBalls, type Random, seeded } from "./balls.ts";
import { type Figures, formatCount, NAMES, percentile, type Rig, unitsOf } from "./rig.ts";

const FIRST_NIGHT = Date.parse("2026-01-01T19:00Z");
const YEAR_MS = 364 * 24 * 60 * 60 * 1000;
const YEAR = { from: "2026-01-01", to: "2026-12-31", timeZone: "America/Chicago" };
const GAMES_A_NIGHT = 3;
const BALLS = ["Zen", "Phaze II", "Black Widow", "White Dot"];
const OILS = ["House", "Sport"];
const RECENT_EVENINGS = 10;
const READINGS = 5;
const TARGET_BYTES = 20_000;

interface Person {
  readonly name: string;
  readonly client: PinfallClient;
}

/** The account that is measured, its friends, and every game that it has bowled, oldest first. */
interface Club {
  readonly me: Person & { readonly token: string };
  readonly friends: readonly Person[];
  readonly random: Random;
  readonly bowled: Bowled[];
}

interface Bowled {
  readonly game: Game;
  readonly ball: string;
}

/** Makes an app's request. Returns a function that throws if the answer is wrong, so that checking is not timed. */
type View = (client: PinfallClient) => Promise<() => void>;

export async function history(rig: Rig): Promise<Figures> {
  const figures: Figures = {};
  for (const games of [240, 2400]) {
    const club = await newClub(rig);
    const nights = games / GAMES_A_NIGHT;
    for (let night = 0; night < nights - 1; night++) await bowlNight(club, night, nights);
    await rig.service.settled();
    const { cursor } = await club.me.client.me.listChanges();
    await bowlNight(club, nights - 1, nights);
    await rig.service.settled();
    for (const [what, view] of Object.entries(viewsOf(club, cursor)))
      figures[`${games}, ${what}`] = await measure(rig, club.me.token, view);
  }
  return figures;
}

async function newClub({ client, service }: Rig): Promise<Club> {
  const [me, ...friends] = await Promise.all(
    NAMES.map(async (name) => {
      const { token } = await client.me.create({ name });
      return { name, token, client: new PinfallClient({ url: service.url, account: token }) };
    }),
  );
  assert(me);
  return { me, friends, random: seeded("history"), bowled: [] };
}

/** The account bowls three games with one or two friends, who join with a code, and tags the first game. */
async function bowlNight({ me, friends, random, bowled }: Club, night: number, nights: number): Promise<void> {
  const playedAt = new Date(FIRST_NIGHT + Math.floor((night / nights) * YEAR_MS)).toISOString();
  const party = [...friends, ...friends].slice(night % friends.length).slice(0, night % 3 === 0 ? 2 : 1);
  const scores = () => [me, ...party].map((_, index) => ({ player: index + 1, bowls: gameOfBalls(random) }));
  const others = party.map(({ name }) => ({ name, bowls: gameOfBalls(random) }));
  const players = [{ me: true, bowls: gameOfBalls(random) }, ...others];
  let game: Held<Game> = await me.client.me.createGame({ players, playedAt });
  const { code } = await me.client.invite(game, { pick: true });
  for (const [index, { client }] of party.entries()) await client.me.join({ code, player: index + 2 });
  const ball = BALLS[Math.floor(random() * BALLS.length)] ?? "";
  await me.client.me.changeGame(game.id, { tags: { ball, oil: OILS[night % OILS.length] ?? "" } });
  for (let number = 1; number <= GAMES_A_NIGHT; number++) {
    if (number > 1)
      game = await me.client.next({ id: game.id, token: game.token }, { players: scores(), playedAt });
    bowled.push({ game, ball });
  }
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
          latest.map(({ game }) => [game.id, myScore(game)]),
        );
    },
    "12-month trend": async ({ me }) => {
      const { groups } = await me.getStats({ ...YEAR, groupBy: "month" });
      return () => checkGroups(groups, bowled, monthOf);
    },
    "by ball": async ({ me }) => {
      const { groups } = await me.getStats({ groupBy: "tag:ball" });
      return () => checkGroups(groups, bowled, ({ ball }) => ball);
    },
    "head-to-head": async ({ me }) => {
      const { items } = await me.listOpponents();
      return () =>
        assert.deepEqual(new Set(items), new Set(friends.map(({ name }) => recordAgainst(name, bowled))));
    },
    "what changed": async ({ me }) => {
      const { items } = await me.listChanges(cursor);
      const latest = bowled.slice(-GAMES_A_NIGHT).map(({ game }) => ({ gameId: game.id, deleted: false }));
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
    const scores = bowled.filter((each) => keyOf(each) === key).map(({ game }) => myScore(game));
    return { key, games: scores.length, pinfall: scores.reduce((sum, score) => sum + score) };
  });
  assert.deepEqual(
    groups.map(({ key, games, pinfall }) => ({ key, games, pinfall })),
    expected,
  );
}

function recordAgainst(name: string, bowled: readonly Bowled[]): object {
  const leads = bowled.flatMap(({ game }) =>
    game.players.filter((player) => player.name === name).map(({ total }) => Math.sign(myScore(game) - total)),
  );
  const [won, lost, tied] = [1, -1, 0].map((sign) => leads.filter((lead) => lead === sign).length);
  return { name, games: leads.length, won, lost, tied };
}

function monthOf({ game }: Bowled): string {
  return new Date(game.playedAt).toLocaleDateString("sv", { timeZone: YEAR.timeZone }).slice(0, 7);
}

function myScore({ players }: Game): number {
  return players[0]?.total ?? 0;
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
