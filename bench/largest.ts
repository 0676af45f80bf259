// Creates the largest game, alley, league and so on that the limits allow.

import { hash } from "node:crypto";
import { BatchWriteItemCommand } from "@aws-sdk/client-dynamodb";
import {
  type Alley,
  type CslamGame,
  type Game,
  type Held,
  type LaneTicket,
  type LeagueTicket,
  type NewGame,
  type NewLeague,
  PinfallClient,
  type Ticket,
} from "../clients/client/index.ts";
import { MAX_LANES } from "../domain/alley/floor.ts";
import { MAX_WAITING } from "../domain/alley/waiting-list.ts";
import { type Bowl, decideBowls, MAX_BATCH } from "../domain/bowling/bowl.ts";
import { decideUndo } from "../domain/bowling/correction.ts";
import { evolve, type GameState } from "../domain/bowling/game.ts";
import { MAX_GAMES } from "../domain/bowling/series.ts";
import { DAY_MS } from "../domain/calendar.ts";
import { MAX_PAYMENTS_OF_A_MEMBER, type Payment } from "../domain/league/dues.ts";
import {
  MAX_GAMES_A_NIGHT,
  MAX_MEMBERS,
  MAX_TEAM_SIZE,
  MAX_TEAMS,
  MAX_WEEKS,
  type Member,
} from "../domain/league/league.ts";
import type { TeamScores } from "../domain/league/scores.ts";
import { MAX_PLAYERS } from "../domain/names.ts";
import { times } from "../domain/times.ts";
import { MAX_PASSES } from "../functions/games/guests.ts";
import { games } from "../functions/games/keeper.ts";
import { packBowlingEvent } from "../functions/games/packing.ts";
import { internalChange } from "../functions/keeper/changes.ts";
import type { PackedEvent } from "../functions/keeper/journal.ts";
import { type LedgerItem, RECENT_KEYS, saveLedger } from "../functions/keeper/ledger.ts";
import {
  type GameRecord,
  gameItem,
  isFull,
  journalWithChecksum,
  withSetupAndEvents,
} from "../functions/keeper/record.ts";
import { leagues } from "../functions/leagues/league.ts";
import { matchItem } from "../functions/leagues/matches.ts";
import { paymentsItem } from "../functions/leagues/payments.ts";
import { scoresItemWithAllKeys } from "../functions/leagues/scores.ts";
import { allowed } from "../functions/problem.ts";
import type { Store } from "../functions/services.ts";
import { numeric } from "../functions/table/attributes.ts";
import { getItem, inParallel, putItem } from "../functions/table/dynamo.ts";
import { type Rig, storeOf } from "./rig.ts";

/** The most players that a game may have. Together their names fill the 16 KB that a game's names may take. */
export const LONG_NAMES = Array.from({ length: MAX_PLAYERS }, () => ({ name: "🎳".repeat(40) }));
const METADATA = { note: "x".repeat(1020) };

// These balls take the most space: each lists as many standing pins as it can, and the tenth frame has three.
const [NINE, EIGHT] = [2, 3].map((first) => ({ standing: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10].slice(first - 1) }));
const FRAMES = [...Array(9).fill([NINE, EIGHT]), [NINE, { standing: [] }, NINE]] as Bowl[][];
const EVERY_BALL = FRAMES.flatMap((frame) => LONG_NAMES.flatMap(() => frame));

/** The largest game that one request can create. */
export const LARGEST_NEW_GAME = {
  players: LONG_NAMES.map((player) => ({ ...player, handicap: 300, bowls: FRAMES.flat() })),
  metadata: METADATA,
} satisfies NewGame;

const BATCH = 25;
const BALLS_LEFT = 800;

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

export interface Largest {
  /**
   * The first game of a series of 24 largest games at an alley, with as many invitations as a series may have.
   */
  readonly game: Held<Game>;
  readonly code: string;
  readonly alley: Held<Alley>;
  /**
   * Three alleys of 200 lanes. The first has `game` on every lane, the second has a different largest game on
   * each of 24 lanes, and the third has a small game on every lane.
   */
  readonly floors: readonly Held<Alley>[];
  /** A largest game with `BALLS_LEFT` to bowl, and the lane that it is on. */
  readonly unfinished: { readonly game: Ticket; readonly lane: LaneTicket };
  /** A largest game that an account has made, with the account's token. */
  readonly own: Ticket;
  readonly bowler: string;
  readonly cslam: CslamGame;
  /** Every member has moved four times, and has all the payments that they may but two. */
  readonly league: LeagueTicket;
  /** A code for the league's first member. */
  readonly memberCode: string;
}

type HistoryWriter = (id: string, ballsLeft?: number) => Promise<void>;

// A bowler may have any number of games. This many fill one page of results.
const BOWLERS_GAMES = 100;

const BOOKINGS_OF_EVERY_LANE = 290;

export async function createLargest(rig: Rig): Promise<Largest> {
  // Unlike the rig's client, this one retries: on a busy machine these slow requests can time out.
  const client = new PinfallClient({ url: rig.service.url });
  const [alley, ofLarge, ofSmall] = [
    await longUsedAlley(client),
    await longUsedAlley(client),
    await longUsedAlley(client),
  ];
  const createLargeGame = (at: Held<Alley>, lanes: number[]) =>
    client.alleys.createGame(at, { players: LONG_NAMES, metadata: METADATA, lanes });
  const game = await createLargeGame(alley, everyLane());
  const code = await lastInvitation(client, game);
  const writeHistory = await historyWriter(rig, game.id);
  let last: Held<Game> = game;
  for (let number = 1; number < MAX_GAMES; number++)
    last = await writeHistory(last.id).then(() => client.next({ id: last.id, token: game.token }));
  await writeHistory(last.id);
  for (const lane of everyLane().slice(0, 24)) await writeHistory((await createLargeGame(ofLarge, [lane])).id);
  // With 23 players, each of these games is just too large for one read unit.
  for (const lane of everyLane())
    await client.alleys.createGame(ofSmall, { players: LONG_NAMES.slice(0, 23), lanes: [lane] });
  const [bowler, cslam] = [await busyBowler(client, alley), await longestCslam(client)];
  const league = await largestLeague(rig);
  const unfinished = await unfinishedGame(ofLarge, client, writeHistory);
  const own = await accountsGame(rig, writeHistory);
  const floors = await Promise.all([alley, ofLarge, ofSmall].map((floor) => withFullLists(client, floor)));
  const { code: memberCode } = await client.leagues.inviteMember(league, 1);
  return { game, code, alley, floors, unfinished, own, bowler, cslam, league, memberCode };
}

/** Fills the waiting list, and books every lane day after day until the bookings reach their limit in bytes. */
async function withFullLists(client: PinfallClient, alley: Held<Alley>): Promise<Held<Alley>> {
  const inDays = (days: number): string => new Date(Date.now() + days * DAY_MS).toISOString();
  for (let party = 0; party < MAX_WAITING; party++)
    await client.waiting.add(alley, { name: "山".repeat(27), players: MAX_PLAYERS });
  for (let day = 1; day <= BOOKINGS_OF_EVERY_LANE; day++)
    await client.bookings.create(alley, {
      name: "A",
      lanes: everyLane(),
      from: inDays(day),
      until: inDays(day + 0.5),
    });
  return alley;
}

async function accountsGame({ client, service }: Rig, writeHistory: HistoryWriter): Promise<Ticket> {
  const { token } = await client.me.create({ name: "🎳".repeat(40) });
  const players = LONG_NAMES.map((player, index) => (index === 0 ? { me: true as const } : player));
  const { me } = new PinfallClient({ url: service.url, account: token });
  const { id } = await me.createGame({ players, metadata: METADATA });
  await writeHistory(id);
  return { id, token };
}

async function unfinishedGame(
  alley: Held<Alley>,
  client: PinfallClient,
  writeHistory: HistoryWriter,
): Promise<Largest["unfinished"]> {
  const { id } = await client.alleys.createGame(alley, { players: LONG_NAMES, lanes: [MAX_LANES] });
  await writeHistory(id, BALLS_LEFT);
  const { token } = await client.alleys.createLaneToken(alley, MAX_LANES);
  return { game: { id, token: alley.token }, lane: { laneId: alley.lanes.at(-1)?.laneId ?? "", token } };
}

function everyLane(): number[] {
  return Array.from({ length: MAX_LANES }, (_, index) => index + 1);
}

/**
 * Creates an alley whose floor item is as large as use can make it: each lane also stores its three earlier
 * games.
 */
async function longUsedAlley(client: PinfallClient): Promise<Held<Alley>> {
  const alley = await client.alleys.create({ name: "Star Lanes", laneCount: MAX_LANES });
  for (const name of "ABCD") await client.alleys.createGame(alley, { players: [{ name }], lanes: everyLane() });
  return alley;
}

async function lastInvitation(client: PinfallClient, game: Held<Game>): Promise<string> {
  for (let made = 1; made < MAX_PASSES; made++) await client.invite(game);
  return (await client.invite(game)).code;
}

/**
 * Returns a function that writes the longest possible history into a game with the same set-up as game `id`.
 * Bowling that history through the API would take minutes for each game.
 */
async function historyWriter(rig: Rig, id: string): Promise<HistoryWriter> {
  const store = storeOf(rig);
  const whole = longestHistory(await games.find(store, id));
  return async (each, ballsLeft = 0) => {
    const events = whole.slice(0, whole.length - ballsLeft);
    const record = withEvents(await games.find(store, each), events);
    const play = { version: numeric(events.length), journal: { B: journalWithChecksum(record) } };
    await putItem(store, { ...gameItem(record), ...play }, {});
  };
}

/**
 * Returns batches that are each bowled and undone until the game's history is full, followed by every ball of
 * the game one at a time, which a full game still accepts.
 */
function longestHistory(record: GameRecord): PackedEvent[] {
  let game: GameState = games.stateOf(record);
  const batch = allowed(decideBowls(game, EVERY_BALL.slice(0, MAX_BATCH)));
  const undone = [batch, allowed(decideUndo(evolve(game, batch)))].map(packBowlingEvent);
  const events: PackedEvent[] = [];
  while (!isFull(withEvents(record, [...events, ...undone]))) events.push(...undone);
  for (const ball of EVERY_BALL) {
    const event = allowed(decideBowls(game, [ball]));
    game = evolve(game, event);
    events.push(packBowlingEvent(event));
  }
  return events;
}

function withEvents(record: GameRecord, events: readonly PackedEvent[]): GameRecord {
  return withSetupAndEvents(record, record.setup, events, {
    key: 0,
    request: 0,
    at: record.entries[0]?.at ?? 0,
  });
}

/** Creates a regular with a full page of games. */
async function busyBowler(client: PinfallClient, alley: Held<Alley>): Promise<string> {
  const { id } = await client.alleys.createBowler(alley, { name: "Jennifer" });
  const game = { players: [{ bowlerId: id, bowls: FRAMES.flat() }], playedAt: "2025-06-15T12:00:00Z" };
  for (let made = 0; made < BOWLERS_GAMES; made++) await client.alleys.createGame(alley, game);
  return id;
}

async function longestCslam(client: PinfallClient): Promise<CslamGame> {
  let game: Held<CslamGame> = await client.cslam.createGame({ players: LONG_NAMES });
  while (game.status !== "finished") game = await client.cslam.roll(game);
  return game;
}

async function largestLeague(rig: Rig): Promise<LeagueTicket> {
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
  await leagues.change(store, id, internalChange("move", id), (state) => ({
    ...state,
    league: state.league && { ...state.league, members: state.league.members.map(withMoves) },
  }));
  const payers = league.members.map(({ number }) => paymentsItem(store, id, number));
  await saveInEach(store, payers, times(MAX_PAYMENTS_OF_A_MEMBER - 2, paymentNumbered));
  return { id, token: league.token };
}

// Four moves each fill the room that a league has for its past.
function withMoves(member: Member): Member {
  const earlier = times(4, (move) => ({ toWeek: 10 + move, team: 1 + ((member.number + move) % MAX_TEAMS) }));
  return { ...member, earlier };
}

function paymentNumbered(index: number): Payment {
  return {
    id: hash("sha256", String(index)).slice(0, 24),
    cents: 100_000_000,
    at: Date.now() - index * DAY_MS,
  };
}

// Returns a name of forty characters that each take four bytes, and that compress badly.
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

/**
 * Saves `state` in the first ledger, with as many idempotency keys as a ledger keeps, and copies that item to
 * the other ledgers. Filling them all through the API would take an hour.
 */
export async function saveInEach<State>(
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
