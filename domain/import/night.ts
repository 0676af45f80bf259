// A night: the games that an import stores together. That is one bowler's games of one day, or one series of an export.

import type { Player, Setup } from "../bowling/game.ts";
import { type GameDate, judgeDate } from "../bowling/game-date.ts";
import { judgeMetadata } from "../bowling/metadata.ts";
import { MAX_GAMES, withSeats } from "../bowling/series.ts";
import { judgeSetup, type NewPlayer, type NewSetup } from "../bowling/setup.ts";
import type { Tags } from "../bowling/tags.ts";
import { allow, foldRulings, type Ruling, refuse } from "../ruling.ts";

/** Counted over all of a night's games. It bounds the work of one request: 24 games of 12, or 3 games of 100. */
export const MAX_NIGHT_PLAYERS = 300;

export interface NewNightPlayer extends NewPlayer {
  /** The account or the regular whose history gets this player's result. */
  readonly bowlerId?: string;
  /** Their number in the game before, if this game follows it. */
  readonly was?: number;
  /** The same in each game of a series, for somebody who misses a game and comes back. */
  readonly person?: number;
  readonly withdrawn?: boolean;
  /** It was the game's end that withdrew them. */
  readonly ended?: boolean;
}

/** What the importer notes about a game, so that it can recognise the game when a file is imported again. */
export interface FileIdentity {
  /** A hash of the game as the file had it. It stays the same if the game is corrected on Pinfall. */
  readonly fingerprint?: string;
  /** The game's id in an export, or its position among a file's rows that have no date. */
  readonly source?: string;
}

interface NightDetails extends GameDate, FileIdentity {
  /** This is a later game of the same series as the game before it. */
  readonly follows?: boolean;
  readonly tags?: Tags;
  /** The account's result is disputed. */
  readonly dispute?: { readonly counted: boolean };
}

export interface NewNightGame extends Omit<NewSetup, "players">, NightDetails {
  readonly players: readonly NewNightPlayer[];
  /** Its number in its series. By default that is 1, or one more than that of the game that it follows. */
  readonly number?: number;
}

/** A legal game of a night. Its players have their seats, and their links to an account or a regular. */
export interface NightGame extends Omit<Setup, "series" | "league">, NightDetails {
  readonly number: number;
}

/** Whose night it is. */
export interface NightOwner {
  /** The field of a player in which their `bowlerId` is kept. */
  readonly link: "account" | "regular";
  /** The bowlers' own names, which are exempt from the byte limit on a name. */
  readonly names: readonly string[];
}

/** Where some nights are: on a range of days, or among the rows without dates that have this digest. */
export interface NightSpan {
  readonly from?: string;
  readonly to?: string;
  readonly rows?: string;
}

interface ImportReach extends Omit<NightSpan, "rows"> {
  readonly rows?: { readonly digest: string };
  readonly earlierRows?: readonly string[];
}

/** Needs an import. Returns the spans in which it may have stored or removed a night. */
export function spansOf({ from, to, rows, earlierRows = [] }: ImportReach): NightSpan[] {
  const digests = new Set([rows?.digest ?? [], earlierRows].flat());
  return [...(from ? [{ from, to }] : []), ...[...digests].map((digest) => ({ rows: digest }))];
}

/** Returns the night's games, or a refusal that names the first game that is illegal. */
export function judgeNight(asked: readonly NewNightGame[], owner: NightOwner): Ruling<readonly NightGame[]> {
  const count = asked.reduce((sum, { players }) => sum + players.length, 0);
  if (count > MAX_NIGHT_PLAYERS)
    return refuse("invalid-request", `A night's games have ${MAX_NIGHT_PLAYERS} players at most, in all.`);
  return foldRulings<NewNightGame, readonly NightGame[]>(asked, [], (judged, each, index) => {
    const seats = seatsOfPeople(asked, judged);
    const game = judgeGame(each, each.follows ? judged.at(-1) : undefined, seats, owner);
    return game.ok ? allow([...judged, game.value]) : refuse(game.code, `Game ${index + 1}: ${game.detail}`);
  });
}

/** Returns the seat of each `person` so far, in the series of the first game that is not yet `judged`. */
function seatsOfPeople(
  asked: readonly NewNightGame[],
  judged: readonly NightGame[],
): Map<number, number | undefined> {
  const seats = new Map<number, number | undefined>();
  for (const [index, { players, number }] of judged.entries()) {
    const seated = withSeats(players, number);
    for (const [at, { person }] of (asked[index]?.players ?? []).entries())
      if (person) seats.set(person, seated[at]?.seat);
    if (!asked[index + 1]?.follows) seats.clear();
  }
  return seats;
}

function judgeGame(
  asked: NewNightGame,
  before: NightGame | undefined,
  seats: ReadonlyMap<number, number | undefined>,
  owner: NightOwner,
): Ruling<NightGame> {
  const { follows, fingerprint, source, number = (before?.number ?? 0) + 1 } = asked;
  const setup = judgeSetup(asked, owner.names);
  if (!setup.ok) return setup;
  const playedAt = judgeDate(asked);
  if (!playedAt.ok) return playedAt;
  const tags = judgeMetadata(asked.tags, "tags");
  if (!tags.ok) return tags;
  const fault = faultInSeries(asked, number, before) ?? faultInPlayers(asked.players, before);
  if (fault) return refuse("invalid-request", fault);
  const seated = withSeats(before?.players ?? [], before?.number ?? 1);
  const players = setup.value.players.map((player, index) => {
    const links: NewNightPlayer = asked.players[index] ?? player;
    return withLinks(player, links, seated[(links.was ?? 0) - 1]?.seat ?? seats.get(links.person ?? 0), owner);
  });
  if (hasTwice(players.flatMap(({ seat }) => seat ?? [])))
    return refuse("invalid-request", "A `person` can be in a game only once.");
  const dispute = owner.link === "account" ? asked.dispute : undefined;
  const details = { playedAt: playedAt.value, tags: tags.value, follows, fingerprint, source, dispute };
  return allow({ ...setup.value, ...details, players, number });
}

function faultInSeries(game: NewNightGame, number: number, before?: NightGame): string | undefined {
  if (game.follows && !before) return "No game comes before it, so it cannot follow one.";
  if (number > MAX_GAMES || number <= (before?.number ?? 0))
    return `Its number must be higher than that of the game that it follows, and ${MAX_GAMES} at most.`;
  return before && !hasSameFormat(game, before) ? "A series has one scoring and one order." : undefined;
}

/** Whether two games have the same scoring and order, as the games of a series must. */
export function hasSameFormat(...games: readonly Pick<Setup, "scoring" | "order">[]): boolean {
  return new Set(games.map(({ scoring = "traditional", order = "rotation" }) => scoring + order)).size === 1;
}

function faultInPlayers(players: readonly NewNightPlayer[], before?: NightGame): string | undefined {
  if (hasTwice(players.flatMap(({ bowlerId }) => bowlerId ?? [])))
    return "A bowler can be in a game only once.";
  const fits = areCarriedFrom(before?.players ?? [], players);
  return fits ? undefined : "Each `was` must name another player of the game that it follows.";
}

/** Needs the players of two games of a series. Returns whether each `was` names a different player of the earlier one. */
export function areCarriedFrom(
  before: readonly object[],
  players: readonly Pick<NewNightPlayer, "was">[],
): boolean {
  const carried = players.flatMap(({ was }) => was ?? []);
  return !hasTwice(carried) && carried.every((was) => before[was - 1]);
}

function hasTwice(values: readonly unknown[]): boolean {
  return new Set(values).size < values.length;
}

function withLinks(
  player: Player,
  { bowlerId, withdrawn, ended }: NewNightPlayer,
  seat: number | undefined,
  { link }: NightOwner,
): Player {
  return {
    ...player,
    [link]: bowlerId,
    seat,
    withdrawn: withdrawn || undefined,
    ended: (withdrawn && ended) || undefined,
  };
}
