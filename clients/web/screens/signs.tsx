// The signs beside an overhead screen's headline: that it is offline, that balls are held, and what the party has left.

import { useEffect, useState } from "preact/hooks";
import { gamesLeft } from "../../../domain/alley/party.ts";
import type { Game } from "../../client/index.ts";
import { counted } from "../../words.ts";
import type { Connection } from "../shared/live.tsx";
import { useMinutesLeft } from "./time-left.ts";

/** An outage that is shorter than this, such as a change of Wi-Fi access point, shows no sign. */
const BRIEF_OUTAGE_MS = 5000;
const LAST_MINUTES = 10;
const ASK_FOR_MORE = "Ask the desk for more";

interface SignProps {
  readonly kind: "offline" | "held" | "sold" | "ending";
  readonly title: string;
  readonly advice?: string;
}

function Sign({ kind, title, advice }: SignProps) {
  return (
    <p class={`sign ${kind}`}>
      <strong>{title}</strong> {advice && <span>{advice}</span>}
    </p>
  );
}

/** Shows nothing while all is well. The count of held balls is out of date during an outage, so it gives way. */
export function TroubleSign({ connection, heldBalls }: { connection: Connection; heldBalls?: number }) {
  const isOffline = useHasLasted(connection === "offline", BRIEF_OUTAGE_MS);
  if (isOffline) return <Sign kind="offline" title="Offline" advice="This screen may be behind" />;
  if (!heldBalls) return null;
  return <Sign kind="held" title={`${counted(heldBalls, "ball")} not scored`} advice="Please ask the desk" />;
}

export function SaleSign({ game }: { game: Game }) {
  const sign = saleSignOf(game, useMinutesLeft(game.endsAt));
  return sign ? <Sign {...sign} /> : null;
}

function saleSignOf(game: Game, minutes?: number): SignProps | undefined {
  const games = gamesLeft(game);
  const isOver = game.status === "finished";
  if (minutes === 0)
    return { kind: "ending", title: "Time is up", advice: isOver ? ASK_FOR_MORE : "Finish this game" };
  // A league's match ends with its last game, and nobody buys more of it.
  if (isOver && games === 0)
    return game.league ? undefined : { kind: "ending", title: "No games left", advice: ASK_FOR_MORE };
  if (minutes !== undefined && minutes <= LAST_MINUTES)
    return { kind: "ending", title: `${minutes} min left`, advice: ASK_FOR_MORE };
  if (minutes !== undefined) return { kind: "sold", title: `${minutes} min left` };
  return isOver && games ? { kind: "sold", title: `${counted(games, "game")} left` } : undefined;
}

/** True once `condition` has held for `ms` without a break. */
function useHasLasted(condition: boolean, ms: number): boolean {
  const [hasLasted, setHasLasted] = useState(false);
  useEffect(() => {
    setHasLasted(false);
    const timer = condition ? setTimeout(() => setHasLasted(true), ms) : undefined;
    return () => clearTimeout(timer);
  }, [condition, ms]);
  return condition && hasLasted;
}
