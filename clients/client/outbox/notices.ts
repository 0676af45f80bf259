// Notices, which tell the user that something they entered did not stay as they left it. They need no answer.

import type { Frame } from "../../../domain/bowling/frame.ts";
import { scoringOf } from "../../../domain/bowling/scoring.ts";
import { ballInWords } from "../../words.ts";
import type { Game } from "../types.ts";
import { frameAt, markFrame, sameFrame, startsWith } from "./frames.ts";
import { numberOf, type SendPlan, seatsIn } from "./merge.ts";
import {
  editsSameFrame,
  type FrameEdit,
  gameNumbered,
  lastEditOfEachFrame,
  type OverwrittenFrame,
  type Queue,
} from "./queue.ts";

/** Returns `after`, with a note of each frame that was entered here and has been overwritten since `before`. */
export function withOverwritten(before: Queue, after: Queue): Queue {
  return before.games.reduce((queue, { number, confirmed, actions }) => {
    const newer = gameNumbered(after, number)?.confirmed;
    if (!confirmed || !newer || newer.version === confirmed.version) return queue;
    // A frame with waiting edits has been changed by those, or else is merged or disputed.
    const settled = lastEntries(after, number).filter(
      (edit) => !actions.some((other) => editsSameFrame(other, edit)),
    );
    const note = (soFar: Queue, edit: FrameEdit): Queue =>
      withChange(soFar, edit, {
        game: number,
        seat: edit.seat,
        frame: edit.frame,
        was: frameOf(confirmed, edit),
        now: frameOf(newer, edit),
      });
    return settled.reduce(note, queue);
  }, after);
}

function lastEntries({ deeds }: Queue, number: number): FrameEdit[] {
  return lastEditOfEachFrame(deeds.flatMap(({ game, action }) => (game === number ? action : [])));
}

// Another phone may take a ball back and then enter a different one, so a later change updates the frame's note. The
// note goes if the frame comes to start with the user's balls again.
function withChange(queue: Queue, mine: FrameEdit, change: OverwrittenFrame): Queue {
  const { overwritten = [] } = queue;
  const noted = overwritten.find((each) => each.game === change.game && editsSameFrame(mine, each));
  const was = startsWith(change.was, mine.now) ? change.was : noted?.was;
  if (!was || sameFrame(change.was, change.now)) return queue;
  const others = overwritten.filter((each) => each !== noted);
  return { ...queue, overwritten: startsWith(change.now, mine.now) ? others : [...others, { ...change, was }] };
}

function frameOf(game: Game, { seat, frame }: FrameEdit): Frame {
  return game.players[seatsIn(game).indexOf(seat)]?.frames[frame - 1]?.balls ?? [];
}

/** Returns a sentence for each notice that is still true. `current` is the number of the game that is shown. */
export function noticesIn(queue: Queue, plans: readonly SendPlan[], current: number): string[] {
  const kept = queue.kept ? [`Game ${queue.kept} was kept, because somebody has bowled in it.`] : [];
  const overwritten = (queue.overwritten ?? []).flatMap((change) => {
    const plan = plans.find(({ queued }) => queued.number === change.game);
    return (plan && overwrittenInWords(change, plan, current)) ?? [];
  });
  return [...overwritten, ...kept].concat(queue.lost ?? []);
}

// Returns undefined if the frame has been edited here since, because the user has then seen it.
function overwrittenInWords(change: OverwrittenFrame, { end }: SendPlan, current: number): string | undefined {
  const { game, frame, was, now } = change;
  const player = numberOf(end, change);
  const name = end.game.players[player - 1]?.name;
  if (!name || !sameFrame(frameAt(end.game, { player, frame }), now)) return undefined;
  const spoken = (balls: Frame): string =>
    markFrame(end.game, balls)
      .map((ball) =>
        /\d/.test(ball.mark) && !ball.foul ? ball.mark : `a ${ballInWords(ball, scoringOf(end.game))}`,
      )
      .join(" and ");
  const place = `${name}'s ${scoringOf(end.game).words.frame} ${frame}${game === current ? "" : ` of game ${game}`}`;
  return now.length > 0
    ? `Another phone changed ${place} from ${spoken(was)} to ${spoken(now)}.`
    : `Another phone emptied ${place}, which was ${spoken(was)}.`;
}
