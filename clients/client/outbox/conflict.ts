// What only the user can settle: frames that two people have entered differently, and what was refused.

import type { Bowl } from "../../../domain/bowling/bowl.ts";
import type { MarkedBall } from "../../../domain/bowling/notation.ts";
import type { ErrorCode } from "../errors.ts";
import type { Game } from "../types.ts";
import { type Action, isFrameEdit } from "./actions.ts";
import { type Block, type Disagreement, type Draft, marked, numberOf } from "./draft.ts";
import { boardOf, type Forecast, forecastsOf } from "./forecast.ts";
import { bowlOf } from "./frame-moves.ts";
import type { Queue } from "./queue.ts";
import { rebased } from "./rebase.ts";

export interface Conflict {
  /** `stale-version` when someone else changed the game; otherwise why it was refused. */
  readonly code: ErrorCode;
  readonly detail: string;
  /** The game as the server has it. */
  readonly game: Game;
  /** Every bowl of that game that was not recorded. */
  readonly bowls: readonly Bowl[];
  /** The frames to choose a version of. Empty after a refusal. */
  readonly disputes: readonly Dispute[];
  /** It is the game's creation that was refused. */
  readonly creating: boolean;
}

export interface Dispute {
  /** The game's number in its series. */
  readonly game: number;
  readonly player: number;
  readonly name: string;
  readonly frame: number;
  readonly mine: readonly MarkedBall[];
  readonly theirs: readonly MarkedBall[];
  /** False if the rules would refuse this phone's version, as when it is unfinished and the player has bowled on. */
  readonly mineFits: boolean;
  /** On the server this player is withdrawn, or not in the game. Any balls that are chosen bring them back. */
  readonly absent: boolean;
  /** Only if a league's lineup left them out: its bowlers for whom nothing waits here. One may have bowled these balls. */
  readonly standIns?: readonly { readonly number: number; readonly name: string }[];
}

/** Where a conflict lies, in a queue whose games are all at their newest versions. */
export interface Trouble extends Pick<Conflict, "code" | "detail"> {
  readonly queue: Queue;
  readonly forecast: Forecast;
}

export function troubleIn(saved: Queue): Trouble | undefined {
  const { refusal } = saved;
  const start = refusal ? { ...saved, flight: undefined } : saved;
  const queue = saved.games.reduce((merging, { number }) => rebased(merging, number), start);
  for (const forecast of forecastsOf(queue)) {
    const cause = refusal ? refusal.game === forecast.queued.number && refusal : causeIn(forecast.blocks);
    if (cause) return { queue, forecast, code: cause.code, detail: cause.detail };
  }
  return undefined;
}

export function conflictIn(saved: Queue): Conflict | undefined {
  const trouble = troubleIn(saved);
  if (!trouble) return undefined;
  const { queue, forecast, code, detail } = trouble;
  const { queued, start, blocks } = forecast;
  const game = boardOf(queue, forecast, start);
  const disagreements = saved.refusal ? [] : blocks.flatMap(({ disagreement }) => disagreement ?? []);
  return {
    code,
    detail,
    game,
    bowls: bowlsAmong(queued.actions, forecast),
    disputes: disagreements.map((disagreement) => disputeOf(forecast, disagreement)),
    creating: saved.refusal?.creating ?? false,
  };
}

export function disputeOf({ queued, draft }: Forecast, disagreement: Disagreement): Dispute {
  const { edits, mine, theirs, mineFits, absent } = disagreement;
  const player = numberOf(draft, edits[0]);
  return {
    game: queued.number,
    player,
    name: draft.game.players[player - 1]?.name ?? edits[0].name,
    frame: edits[0].frame,
    mine: marked(draft.game, mine),
    theirs: marked(draft.game, theirs),
    mineFits,
    absent,
    ...(draft.game.league && player === 0 && { standIns: standInsAmong(draft, queued.actions) }),
  };
}

function standInsAmong({ game, seats }: Draft, actions: readonly Action[]): Dispute["standIns"] {
  const entered = actions.filter(isFrameEdit).map(({ seat }) => seat);
  return game.players.flatMap(({ name, withdrawn }, index) =>
    withdrawn || entered.includes(seats[index] ?? 0) ? [] : { number: index + 1, name },
  );
}

export function bowlsAmong(actions: readonly Action[], { draft }: Forecast): Bowl[] {
  return actions.flatMap((edit) => (edit.type === "ball" ? bowlOf(edit, numberOf(draft, edit)) : []));
}

// A ball that is out of turn is no conflict: it goes in once the balls before it have been entered.
function causeIn(blocks: readonly Block[]): Pick<Conflict, "code" | "detail"> | undefined {
  if (blocks.some(({ disagreement }) => disagreement))
    return { code: "stale-version", detail: "Someone else has entered this game differently." };
  return blocks.find(({ refusal }) => refusal && refusal.code !== "wrong-turn")?.refusal;
}
