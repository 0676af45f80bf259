// The warning that something cannot be sent, or that another phone has changed what was entered here. It is a bar
// above the scoresheet, so the pad stays in its place and goes on working.

import { SCORE_ONLY, SERIES_ENDED } from "../../../../domain/alley/ended-access.ts";
import { MATCH_CLOSED } from "../../../../domain/league/fixture.ts";
import { refusesToken } from "../../../client/errors.ts";
import {
  AS_ME,
  type Conflict,
  type Dispute,
  type Game,
  type Outbox,
  type OutboxState,
} from "../../../client/index.ts";
import { TIME_IS_UP } from "../../../party-words.ts";
import { counted } from "../../../words.ts";
import { useStore } from "../../shared/device.ts";
import { LoadingPart, partOnDemand } from "../../shared/on-demand.tsx";
import { isShutOut } from "../../shared/outboxes.ts";
import { type DeviceStore, isFromDesk } from "../../shared/store.ts";
import type { Warning } from "./ways-out.tsx";

const DELETED = "This game was deleted, so nothing can be sent to it.";
const TOKEN_REFUSED =
  "This phone's link or code can no longer score this game. What you entered is kept here, unsent.";
const CLAIM_ENDED = "Your account may no longer score this game. What you entered is kept here, unsent.";
const KEPT_FOR_LEAGUE = "What is unsent stays here, and goes once they open the game on this device.";
const SIGNED_OUT =
  "This device is signed out of the game's account. Open that account's link, and it will be sent.";

const ONLY_SCORES = "This phone can now only keep score. Ask the desk to change players or end the game.";
const ASK_THE_DESK =
  "This phone can no longer score this game. What you entered is kept, for the desk to copy.";

// Only a reply from the service leads to a way out, so its code is fetched then, while there is a network.
const WayOut = partOnDemand(async () => (await import("./ways-out.tsx")).WayOut, LoadingPart);
const DeskWarning = partOnDemand(
  async () => (await import("./desk-warning.tsx")).DeskWarning,
  ({ children }) => <>{children}</>,
);

export function WarningBar({ outbox }: { outbox: Outbox }) {
  const store = useStore();
  const warning = warningFor(outbox.state, store);
  const [saved, alley] = [store.game(outbox.id), store.alley.get()];
  const bar = warning && (
    <div class={warning.kind === "notice" ? "conflict mild" : "conflict"}>
      <p role="alert">{warning.reason}</p>
      <WayOut outbox={outbox} warning={warning} />
    </div>
  );
  if (!alley || !saved || !isFromDesk(saved)) return bar;
  return (
    <DeskWarning saved={alley} isRefused={isShutOut(outbox.state)}>
      {bar}
    </DeskWarning>
  );
}

function warningFor(state: OutboxState, store: DeviceStore): Warning | undefined {
  const { conflict, held, notices } = state;
  if (conflict) return refusalWarning(conflict, state, store);
  if (held) return { kind: "unsent", reason: held.detail };
  const [reason] = notices.slice(-1);
  return reason ? { kind: "notice", reason } : undefined;
}

function refusalWarning(conflict: Conflict, state: OutboxState, store: DeviceStore): Warning {
  const { code, detail, disputes, game } = conflict;
  // Both checks are needed. If a game is deleted while its frames are in dispute, only `gone` shows the deletion. If
  // the next game of the series was deleted, the only sign is that "Play again" is refused as not found.
  if (code === "not-found" || state.gone.includes(game.id)) return { kind: "deleted", reason: DELETED };
  if (detail === MATCH_CLOSED) return { kind: "unsent", reason: `${MATCH_CLOSED} ${KEPT_FOR_LEAGUE}` };
  if (code === "series-over" && game.startedAt) return { kind: "unsent", reason: unsoldInWords(game) };
  if (detail === SCORE_ONLY) return { kind: "score-only", reason: ONLY_SCORES };
  if (detail === SERIES_ENDED) return { kind: "unsent", reason: ASK_THE_DESK };
  if (isShutOut(state)) return shutOutWarning(state, store);
  const leftOut = disputes.find(({ standIns }) => standIns);
  if (leftOut)
    return { kind: "lineup", reason: `${leftOut.name} is not in the desk's lineup for game ${leftOut.game}.` };
  if (disputes.length > 0) return disputeWarning(disputes, Boolean(store.game(state.id)?.seat));
  if (!refusesToken(conflict)) return { kind: "unsent", reason: detail };
  if (state.bowlerId) return { kind: "signed-out", reason: SIGNED_OUT };
  const reason = store.secret.get()
    ? "That secret was not accepted."
    : "This service needs its operator's secret to store the game.";
  return { kind: "secret", reason };
}

function unsoldInWords(before: Game): string {
  const need = before.series.number === before.maxGames ? "Ask the desk for another game." : TIME_IS_UP;
  return `${need} Game ${before.series.number + 1} is kept on this phone, and then goes in by itself.`;
}

// A phone that scores for one player may not bring that player back into a game, so it is offered no such choice.
function disputeWarning(all: readonly Dispute[], scoresForOne: boolean): Warning {
  const different = all.filter(({ absent }) => !absent);
  const disputes = scoresForOne ? different : all;
  const [first] = all;
  if (!first || different.length > 0)
    return {
      kind: "dispute",
      disputes,
      reason: `Someone else entered ${counted(disputes.length, "frame")} differently.`,
    };
  const what = first.ended
    ? `Game ${first.game} was ended`
    : `${first.name} was taken out of game ${first.game}`;
  const reason = `${what} before ${counted(all.length, "frame")} from this phone arrived.`;
  return { kind: scoresForOne ? "too-late" : "dispute", disputes, reason };
}

function shutOutWarning({ id, game }: OutboxState, store: DeviceStore): Warning {
  if (game.token !== AS_ME) return { kind: "shut-out", reason: TOKEN_REFUSED };
  return store.account.get()?.bowlerId === store.game(id)?.account
    ? { kind: "shut-out", reason: CLAIM_ENDED }
    : { kind: "unsent", reason: SIGNED_OUT };
}
