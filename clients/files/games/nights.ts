// Sorts a file's games into nights and series, and writes a night as the requests that store it.

import { dateOf } from "../../../domain/bowling/game-date.ts";
import { MAX_GAMES } from "../../../domain/bowling/series.ts";
import { judgePlayer } from "../../../domain/bowling/setup.ts";
import { groupBy } from "../../../domain/group-by.ts";
import type { FileNight } from "../../../domain/import/matching.ts";
import {
  hasSameFormat,
  MAX_NIGHT_PLAYERS,
  type NewNightGame,
  type NewNightPlayer,
} from "../../../domain/import/night.ts";
import { type FileGame, type PlayerScore, playerScoreOf } from "../../../domain/import/score.ts";
import { utf8Length } from "../../../domain/names.ts";
import { type Assignment, type Bowler, bowlerOf } from "./bowlers.ts";
import type { DayOf } from "./days.ts";
import { digestOf } from "./digest.ts";
import { type GameToImport, newPlayerOf, seriesIn } from "./reading.ts";

// The API takes 256 KiB.
const MAX_REQUEST_BYTES = 240_000;

export interface NightsGame extends FileGame {
  readonly filed: GameToImport;
  /** Its position in its night, from 0. */
  readonly index: number;
  readonly request: NewNightGame;
}

export type NightToImport = FileNight<NightsGame>;

/**
 * Returns the nights in the file's order. One bowler's games of one day are a night. So is each series of an export, and
 * each row without a date. `rowsDigest` is that of the file's rows without dates.
 */
export function nightsIn(assignment: Assignment, dayOf: DayOf, rowsDigest: string): NightToImport[] {
  const placeOf = ([first]: readonly GameToImport[]): string => {
    const bowler = first?.players[0] && bowlerOf(assignment, first.players[0]);
    const who = first?.id ? digestOf(sourceOf(first) ?? "") : first && bowler && idOf(bowler, first);
    return first?.position ? `r${rowsDigest}.${first.position}-${who}` : `${first && dayOf(first)}.${who}`;
  };
  return [...groupBy([...seriesIn(assignment.games)], placeOf)].map(([place, rows]) => ({
    place,
    games: (rows[0]?.[0]?.id ? rows.flat() : joinedIntoSeries(rows)).map((game, index) =>
      nightsGameOf(game, index, assignment, dayOf),
    ),
  }));
}

/**
 * Returns the key of a place's `number`th night. A day and bowler have several keys if differently named files stored
 * games there, or if the games need several requests.
 */
export function keyAt(place: string, number: number): string {
  return `${place}.${number}`;
}

export function placeOfKey(key: string): string {
  return key.slice(0, key.lastIndexOf("."));
}

/** Needs a night's key or place. Returns undefined if the night has no date. */
export function dayOfKey(key: string): string | undefined {
  return rowsOfKey(key) ? undefined : key.slice(0, 10);
}

/** Needs a night's key or place. Returns the digest of its file's rows if the night has no date. */
export function rowsOfKey(key: string): string | undefined {
  return /^r(\w+)/.exec(key)?.[1];
}

/**
 * Needs some of one night's games, in order. Returns them as the games of one request, or of several if they are too many.
 * A game starts a new series if the game before it is not in the same request.
 */
export function requestsFor(games: readonly NightsGame[]): NewNightGame[][] {
  const parts: NightsGame[][] = [];
  for (const series of seriesIn(games.map((game) => ({ game, follows: game.request.follows })))) {
    const whole = series.map(({ game }) => game);
    const pieces = fits(whole) ? [whole] : whole.map((game) => [game]);
    for (const piece of pieces) {
      const last = parts.at(-1);
      if (last && fits([...last, ...piece])) last.push(...piece);
      else parts.push(piece);
    }
  }
  return parts.map((part) =>
    part.map(({ request, index }, at) => (part[at - 1]?.index === index - 1 ? request : asFirst(request))),
  );
}

function fits(games: readonly NightsGame[]): boolean {
  const requests = games.map(({ request }) => request);
  const players = requests.reduce((sum, game) => sum + game.players.length, 0);
  return (
    games.length <= MAX_GAMES &&
    players <= MAX_NIGHT_PLAYERS &&
    utf8Length(JSON.stringify(requests)) <= MAX_REQUEST_BYTES
  );
}

function asFirst(game: NewNightGame): NewNightGame {
  return {
    ...game,
    follows: undefined,
    players: game.players.map((player) => ({ ...player, was: undefined })),
  };
}

/**
 * Needs one bowler's rows of one day. Rows with one game each become a series: by their Game column, or else by their time,
 * or else as the file has them. If the Game column starts again (1, 2, 3, 1, 2), the bowler bowled twice that day, and each
 * number's second game goes into a second series. A row with several games is a series already.
 */
function joinedIntoSeries(rows: readonly GameToImport[][]): GameToImport[] {
  if (rows.some((row) => row.length > 1)) return rows.flat();
  const byTime = rows.flat().sort((one, other) => (one.playedAt ?? "").localeCompare(other.playedAt ?? ""));
  if (byTime.some(({ gameNumber }) => gameNumber === undefined)) return asSeries(byTime);
  const byNumber = [...groupBy(byTime, ({ gameNumber = 0 }) => gameNumber)].sort(
    ([one], [other]) => one - other,
  );
  const turns = byNumber.flatMap(([, games]) => games.map((game, turn) => ({ game, turn })));
  // A Game column that has one number throughout, such as a lane's, does not number the games.
  const sessions = byNumber.length > 1 ? [...groupBy(turns, ({ turn }) => turn).values()] : [turns];
  return sessions.flatMap((session) => asSeries(session.map(({ game }) => game)));
}

function asSeries(games: readonly GameToImport[]): GameToImport[] {
  let length = 0;
  return games.map((game, index) => {
    const before = games[index - 1];
    const follows = before !== undefined && length < MAX_GAMES && hasSameFormat(before, game);
    length = follows ? length + 1 : 1;
    return {
      ...game,
      follows,
      players: game.players.map((player) => ({ ...player, was: follows ? 1 : undefined })),
    };
  });
}

function nightsGameOf(filed: GameToImport, index: number, assignment: Assignment, dayOf: DayOf): NightsGame {
  const players = filed.players.map((player): NewNightPlayer => {
    const { was, person, withdrawn, ended } = player;
    const bowler = bowlerOf(assignment, player);
    // An export has the name that the bowler played under. Any other file has only its own spelling of theirs.
    const name = (!filed.id && bowler?.name) || player.name;
    const bowlerId = bowler && idOf(bowler, filed);
    return { ...newPlayerOf(player), name, bowlerId, was, person, withdrawn, ended };
  });
  const details = detailsOf(filed);
  // It leaves out who they are, and the game's place in its series, which a rename or another row would change.
  const scores = players.map((player) => ({
    ...player,
    name: undefined,
    bowlerId: undefined,
    was: undefined,
    person: undefined,
  }));
  const fingerprint = digestOf(JSON.stringify([{ ...details, follows: undefined }, scores]));
  const identity = { fingerprint, source: sourceOf(filed) };
  const { playedAt, scoring } = filed;
  const brief = { playedAt, scoring, day: dayOf(filed), players: players.map((each) => scoreOf(each, filed)) };
  return { ...brief, ...identity, filed, index, request: { ...details, ...identity, players } };
}

// A plan that names a regular who is yet to be added is only previewed. An export's games of theirs are looked for by name,
// as an earlier release's import may have added them. Any other new regular has no games, and their id must match none.
function idOf({ id, isNew }: Bowler, filed: GameToImport): string | undefined {
  if (!isNew) return id;
  return filed.id ? undefined : digestOf(id);
}

function detailsOf(filed: GameToImport): Omit<NewNightGame, "players"> {
  const { follows, history, scoring, order, maxGames, metadata } = filed;
  const { number, tags, result } = history ?? {};
  const dispute = result?.disputed && { counted: result.counted };
  const date = dateOf(filed);
  return { ...date, scoring, order, maxGames, metadata, follows: follows || undefined, number, tags, dispute };
}

// A game and the result that is apart from it have the same id in an export.
function sourceOf({ id, history, position }: GameToImport): string | undefined {
  return id ? id + (history?.resultApart ? " apart" : "") : position?.toString();
}

function scoreOf(player: NewNightPlayer, { scoring }: GameToImport): PlayerScore {
  const judged = judgePlayer(player, scoring);
  if (!judged.ok) throw new Error(judged.detail);
  return playerScoreOf(judged.value, scoring, player.bowlerId);
}
