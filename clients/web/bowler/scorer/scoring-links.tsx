// The Share dialog's codes and links to score with. They need the network, so this file is loaded on demand.

import { GameLinks } from "../../shared/game-actions.tsx";
import { PartyLinks } from "../../shared/invitation.tsx";
import { isOwner } from "../../shared/store.ts";
import type { Scorer } from "./scorer.ts";

const ENDING =
  "Every code and scoring link from Share stops working, and your guests' phones can no longer score. Everybody keeps their results: no score is lost, and the games still count for those who picked their names. You go on scoring, and watching links go on working.";

/** The host never shares the game's own scorer's token, because ending the codes would not stop a link that has it. */
export function ScoringLinks({ outbox, saved, game }: Scorer) {
  const ticket = { id: game.id, token: outbox.state.game.token };
  return isOwner(saved) ? (
    <GameLinks game={ticket} players={game.players} warning={ENDING} />
  ) : (
    <PartyLinks game={ticket} players={game.players} scorerToken={saved.scorerToken} />
  );
}
