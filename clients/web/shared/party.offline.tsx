// Tells a party at an alley where it is bowling and how long it has, and what the desk has done with its lanes.

import { useRef } from "preact/hooks";
import { isOldGame } from "../../../domain/bowling/past-series.ts";
import type { Game } from "../../client/index.ts";
import { lostLaneInWords, whyAskTheDesk } from "../../party-words.ts";
import { usePartyClock } from "./party-clock.ts";
import { lanesInWords } from "./words.ts";

/** Such as "Lane 7" and "25 min left". An old game, or one that another has followed, has neither. */
export function PartyChips({ game }: { game: Game }) {
  const { now, minutesLeft } = usePartyClock(game);
  if (!isTonights(game, now)) return null;
  const { lanes = [] } = game;
  return (
    <>
      {lanes.length > 0 && <span class="chip own-lane">{lanesInWords(lanes).replace("l", "L")}</span>}
      {minutesLeft !== undefined && (
        <span class="chip">{minutesLeft > 0 ? `${minutesLeft} min left` : "Time is up"}</span>
      )}
    </>
  );
}

/**
 * Says that the party has lost its lanes, or has been moved since the last ball. With `andWhatNext`, it also says when
 * another game needs the desk.
 */
export function PartyNews({ game, andWhatNext }: { game: Game; andWhatNext?: boolean }) {
  const clock = usePartyClock(game);
  const move = useMove(game);
  const isOver = game.status === "finished";
  const need = isOver ? andWhatNext && whyAskTheDesk(game, clock.isTimeUp) : lostLaneInWords(game);
  const news = isTonights(game, clock.now) && (need || move);
  return news ? (
    <p class="banner party-news" role="status">
      {news}
    </p>
  ) : null;
}

function isTonights(game: Game, now: number): boolean {
  return !game.series.next && (game.status === "playing" || !isOldGame(game, now - Date.parse(game.playedAt)));
}

// Returns words for a move that was made while this screen was open, until the next ball.
function useMove({ lanes = [], last }: Game): string | undefined {
  const [place, ball] = [lanes.join(), JSON.stringify(last ?? 0)];
  const seen = useRef<{ place: string; movedAt?: string }>({ place });
  if (seen.current.place !== place) seen.current = { place, movedAt: ball };
  if (seen.current.movedAt !== ball) seen.current = { place };
  return place && seen.current.movedAt ? `You are now on ${lanesInWords(lanes)}.` : undefined;
}
