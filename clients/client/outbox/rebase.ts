// Moves a queue's waiting actions onto the newest version of each game, wherever that raises no question.

import { readNotation } from "../../../domain/bowling/notation.ts";
import { SCORINGS } from "../../../domain/bowling/scoring.ts";
import type { Game } from "../types.ts";
import { type Action, DERIVED, type Joining } from "./actions.ts";
import { forecastsOf, seatsIn } from "./forecast.ts";
import { actionsOf } from "./plan.ts";
import { changeGame, gameNumbered, inFlight, type Queue, type QueuedGame, reseat, waitingIn } from "./queue.ts";

/** Every change to a queue ends with this. A game that is disputed stays as this phone has it, until the user chooses. */
export function settled(queue: Queue): Queue {
  let settling = queue.games.reduce(withoutUndone, queue);
  for (const { number, newer } of queue.games) {
    const merged = newer && rebased(settling, number);
    if (merged && !isDisputed(merged, number)) settling = merged;
  }
  for (const forecast of forecastsOf(settling))
    settling = changeGame(settling, forecast.queued.number, { actions: actionsOf(forecast) });
  const needless = !queue.refusal?.creating && waitingIn(settling.games) === 0;
  return needless ? { ...settling, refusal: undefined } : settling;
}

/** Takes a game's newer version as the one that its actions follow, unless some of them may be in that version. */
export function rebased(queue: Queue, number: number): Queue {
  const queued = gameNumbered(queue, number);
  const game = queued?.newer;
  if (!game || inFlight(queue, queued) > 0) return queue;
  const moved = changeGame(queue, number, { confirmed: game, newer: undefined, undoStack: [] });
  const joinings = queued.actions.filter(({ type }) => type === "player-added");
  return joinings.reduce((merging, { serial }) => withOneLatecomer(merging, number, serial, game), moved);
}

function isDisputed(queue: Queue, number: number): boolean {
  const forecast = forecastsOf(queue).find(({ queued }) => queued.number === number);
  return forecast?.blocks.some(({ disagreement }) => disagreement) ?? false;
}

// An action and its undo that are both unsent need never be sent.
function withoutUndone(queue: Queue, queued: QueuedGame): Queue {
  const unsent = queued.actions.slice(inFlight(queue, queued));
  const undone = unsent.flatMap(({ cancels }) =>
    unsent.some(({ serial }) => serial === cancels) ? [cancels] : [],
  );
  const isSpent = ({ serial, cancels }: Action): boolean => undone.includes(serial) || undone.includes(cancels);
  return changeGame(queue, queued.number, { actions: queued.actions.filter((action) => !isSpent(action)) });
}

// If someone else has added this latecomer too, their player stands, and gets what was entered here.
function withOneLatecomer(queue: Queue, number: number, serial: number, game: Game): Queue {
  const actions = gameNumbered(queue, number)?.actions ?? [];
  const joining = actions.find((action) => action.serial === serial);
  if (joining?.type !== "player-added") return queue;
  const isNamesake = (index: number): boolean => sameName(game.players[index]?.name ?? "", joining.name);
  const seat = seatsIn(game).find((each, index) => !joining.taken.includes(each) && isNamesake(index));
  if (seat === undefined) return queue;
  const merged = actions.flatMap((action) => (action === joining ? entriesOf(joining, game) : [action]));
  return reseat(changeGame(queue, number, { actions: merged }), number, joining.seat, seat);
}

function sameName(one: string, other: string): boolean {
  return one.normalize().toLowerCase() === other.normalize().toLowerCase();
}

// The handicap and the frames that a latecomer was added with.
function entriesOf({ seat, name, player }: Joining, { scoring }: Game): Action[] {
  const { handicap, notation = "" } = player;
  const person = { serial: DERIVED, seat, name };
  const line = readNotation(notation, SCORINGS[scoring]);
  const frames = (line.ok ? line.value : []).map(
    (now, index): Action => ({ ...person, type: "correction", frame: index + 1, was: [], now }),
  );
  return handicap ? [{ ...person, type: "player-changed", was: {}, now: { handicap } }, ...frames] : frames;
}
