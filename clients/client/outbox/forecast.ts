// What each game of a queue will be once all that can be sent is in.

import { startGame } from "../../../domain/bowling/game.ts";
import { gameBehind } from "../../../domain/bowling/preview.ts";
import { scoreboardOf } from "../../../domain/bowling/scoreboard.ts";
import { judgeNext, seatOf } from "../../../domain/bowling/series.ts";
import { judgeSetup } from "../../../domain/bowling/setup.ts";
import { lastBowled, lastByTurns } from "../../../domain/bowling/turn.ts";
import { withSameTeams } from "../../../domain/league/lineups.ts";
import type { Game } from "../types.ts";
import type { Draft } from "./draft.ts";
import { type Plan, planOf } from "./plan.ts";
import { type Queue, type QueuedGame, storedGame } from "./queue.ts";

export interface Forecast extends Plan {
  readonly queued: QueuedGame;
  /** The game before any of its actions. */
  readonly start: Draft;
}

/** Leaves out a game that began on this phone, and those after it, while the one before it is not over. */
export function forecastsOf(queue: Queue): Forecast[] {
  const forecasts: Forecast[] = [];
  for (const queued of queue.games) {
    const start = startOf(queue, queued, forecasts[forecasts.length - 1]);
    if (!start) break;
    forecasts.push({ ...planOf(start, queued.actions), queued, start });
  }
  return forecasts;
}

/** The game to bowl in: the latest, unless an earlier one has actions that wait for a ball. */
export function currentOf(forecasts: readonly Forecast[]): Forecast {
  return forecasts.reduce((current, later) => (current.blocks.length > 0 ? current : later));
}

export function seatsIn(game: Game): number[] {
  return game.players.map((card) => seatOf(game.series.number, card));
}

/** `draft` as the API would show it. A game that is not stored has a stand-in for an id, and no links. */
export function boardOf({ id }: Queue, { queued, start }: Forecast, draft: Draft): Game {
  const { number, confirmed, playedAt = "" } = queued;
  if (confirmed && draft === start) return confirmed;
  const standIn = {
    id: `${id}-${number}`,
    version: 0,
    playedAt,
    links: { live: "", page: "" },
    series: { number },
  };
  const { game } = draft;
  // A board knows only its last ball, so once that is taken back the order of turns has to say which came before.
  const trail = confirmed?.last && !lastBowled(game) ? lastByTurns(game) : game.trail;
  // A league's teams name players by number, so they come from the draft too, and not from a newer version.
  const board = { ...scoreboardOf({ ...game, trail }), ...(game.league && { league: game.league }) };
  return { ...(confirmed ?? storedGame(queued) ?? standIn), ...board };
}

function startOf(
  { creation }: Queue,
  { confirmed, undoStack }: QueuedGame,
  previous?: Forecast,
): Draft | undefined {
  if (confirmed) return { game: gameBehind(confirmed), seats: seatsIn(confirmed), undoStack };
  if (previous) return successorOf(previous);
  const setup = creation && judgeSetup(creation.game);
  if (!setup?.ok) return undefined;
  const seats = setup.value.players.map((_, index) => seatOf(1, { number: index + 1 }));
  return { game: startGame(setup.value), seats, undoStack };
}

// A latecomer who waits to be seated carries their stand-in seat into the next game.
function successorOf({ queued, draft }: Forecast): Draft | undefined {
  const setup = judgeNext(draft.game, { id: "" });
  if (!setup.ok) return undefined;
  const expected = draft.game.players.map(({ seat }, index) =>
    seatOf(queued.number, { number: index + 1, seat }),
  );
  const next = withSameTeams(draft.game, setup.value);
  const seats = next.players.flatMap(({ seat = 0 }) => draft.seats[expected.indexOf(seat)] ?? []);
  return { game: startGame(next), seats, undoStack: [] };
}
