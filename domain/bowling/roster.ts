// Decides changes to a game's players: latecomers, names, handicaps, totals, withdrawals and links to regulars.

import { judgeStoredName } from "../names.ts";
import { allow, foldRulings, type Ruling, refuse } from "../ruling.ts";
import { type Attendance, judgeReturn } from "./coming-back.ts";
import {
  type BowlingEvent,
  evolve,
  type GameState,
  type Player,
  type PlayerChanges,
  type Setup,
  startGame,
} from "./game.ts";
import { judgeHandicap, namesIn } from "./profile.ts";
import { scoringOf } from "./scoring.ts";
import { inFreeSeat, type Latecomer, seatOf } from "./series.ts";
import { judgePlayer, judgePlayers } from "./setup.ts";
import { emptierSide, judgeStart } from "./sides.ts";
import { judgeTotal } from "./total-only.ts";
import { turnsOf, whoseTurn } from "./turn.ts";

/**
 * Returns an event that adds the player under the next number. Refuses an illegal player, or a game that is
 * over. For somebody who comes back, it needs the `earlier` games of the series.
 */
export function decideLatecomer(
  game: GameState,
  asked: Latecomer,
  earlier: readonly Attendance[] = [],
): Ruling<BowlingEvent> {
  if (!whoseTurn(game)) return refuse("game-over", "The game is over, so nobody can join it. Start a new one.");
  return decideJoining(game, asked, earlier);
}

/** Like `decideLatecomer`, but allows a game that is over. */
export function decideJoining(
  game: GameState,
  asked: Latecomer,
  earlier: readonly Attendance[] = [],
): Ruling<BowlingEvent> {
  const entrant = judgeEntrant(game, asked, earlier);
  const player = entrant.ok ? judgeStart(entrant.value, game.order, emptierSide(game.players)) : entrant;
  if (!player.ok) return player;
  const stored = earlier.flatMap(({ players }) => players.flatMap(namesIn));
  return ifRosterFits(game, { type: "player-added", player: player.value }, stored);
}

/**
 * Returns the set-up with `latecomers` after its own players, or a refusal if one is illegal. Unlike
 * `decideLatecomer`, it allows them even if the set-up's own players have all finished.
 */
export function judgeLatecomers(
  setup: Setup,
  latecomers: readonly Latecomer[] = [],
  earlier: readonly Attendance[] = [],
): Ruling<Setup> {
  return foldRulings(latecomers, setup, (soFar, asked) => {
    const game = startGame(soFar);
    const joining = decideJoining(game, asked, earlier);
    return joining.ok ? allow({ ...soFar, players: evolve(game, joining.value).players }) : joining;
  });
}

/** Returns an event that holds only the fields given in `asked`, or a refusal. The game may be over. */
export function decidePlayerChange(
  game: GameState,
  number: number,
  asked: PlayerChanges,
): Ruling<BowlingEvent> {
  const player = playerNumbered(game, number);
  if (!player.ok) return player;
  const name = asked.name === undefined ? allow(undefined) : judgeStoredName(asked.name);
  if (!name.ok) return name;
  const handicap = judgeHandicap(asked.handicap, scoringOf(game));
  if (!handicap.ok) return handicap;
  const total = judgeNewTotal(game, player.value, asked.total);
  if (!total.ok) return total;
  const given = Object.entries({
    name: name.value,
    handicap: handicap.value,
    bumpers: asked.bumpers,
    withdrawn: asked.withdrawn,
    total: total.value,
  });
  const changes = Object.fromEntries(given.filter(([, value]) => value !== undefined));
  return ifRosterFits(game, { type: "player-changed", player: number, changes });
}

/**
 * Returns an event that ends the game by withdrawing every player with a ball left. Refuses a game that is
 * over.
 */
export function decideEnd(game: GameState): Ruling<BowlingEvent> {
  const players = turnsOf(game).flatMap((turn) => turn?.player ?? []);
  return players.length > 0
    ? allow({ type: "end", players })
    : refuse("game-over", "The game is already over.");
}

/**
 * Returns an event that links player `number` to the bowler `regular`, or unlinks them if `regular` is absent.
 * Refuses a bowler who is already another player in the game.
 */
export function decideRegular(game: GameState, number: number, regular?: string): Ruling<BowlingEvent> {
  const player = playerNumbered(game, number);
  if (!player.ok) return player;
  const holder = regular === undefined ? 0 : game.players.findIndex((one) => one.regular === regular) + 1;
  if (holder > 0 && holder !== number)
    return refuse(
      "invalid-request",
      `That bowler is already player ${holder}, and can be in a game only once.`,
    );
  return allow({ type: "regular-changed", player: number, regular });
}

/** Returns player `number`, or a refusal that says how many players there are. */
export function playerNumbered({ players }: GameState, number: number): Ruling<Player> {
  const player = players[number - 1];
  return player
    ? allow(player)
    : refuse("not-found", `There is no such player. The last is number ${players.length}.`);
}

/** Returns the seat of player `number`, or the same refusal as `playerNumbered`. */
export function seatOfPlayer(game: GameState, number: number): Ruling<number> {
  const player = playerNumbered(game, number);
  return player.ok ? allow(seatOf(game.series?.number ?? 1, { number, seat: player.value.seat })) : player;
}

function judgeNewTotal({ scoring }: GameState, player: Player, total?: number): Ruling<number | undefined> {
  if (total === undefined) return allow(undefined);
  if (player.total !== undefined) return judgeTotal(total, scoring);
  return refuse("invalid-request", `${player.name}'s total comes from their balls. Correct a frame instead.`);
}

function judgeEntrant(game: GameState, asked: Latecomer, earlier: readonly Attendance[]): Ruling<Player> {
  if (asked.seat === undefined) {
    const newcomer = judgePlayer({ ...asked, name: asked.name ?? "" }, game.scoring);
    return newcomer.ok ? allow(inFreeSeat(game, newcomer.value)) : newcomer;
  }
  const person = judgeReturn(game, asked.seat, earlier);
  if (!person.ok) return person;
  const given = Object.entries(asked).filter(([, value]) => value !== undefined);
  const player = judgePlayer({ ...person.value, ...Object.fromEntries(given) }, game.scoring);
  return player.ok ? allow({ ...person.value, ...player.value }) : player;
}

/** Names that the game has, or that are `stored` elsewhere, are exempt from the byte limit on one name. */
function ifRosterFits(
  game: GameState,
  event: BowlingEvent,
  stored: readonly string[] = [],
): Ruling<BowlingEvent> {
  const roster = judgePlayers(evolve(game, event).players, [...game.players.flatMap(namesIn), ...stored]);
  return roster.ok ? allow(event) : roster;
}
