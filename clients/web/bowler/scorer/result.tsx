// What takes the pad's place when no ball is due: the game's result, and what to do next.

import { Trophy, Undo2 } from "lucide-preact";
import { scoringOf } from "../../../../domain/bowling/scoring.ts";
import type { Game } from "../../../client/index.ts";
import { verdictNoteOf } from "../../../verdict-words.ts";
import { ADDRESSES } from "../../shared/addresses.ts";
import { Button, LinkButton } from "../../shared/controls/button.tsx";
import { SendButton } from "../../shared/links.tsx";
import { partOnDemand } from "../../shared/on-demand.tsx";
import { type SharedOrigin, useSharedOrigin } from "../../shared/origin.ts";
import type { RecordedGame } from "../../shared/sheet/league-totals.tsx";
import { leadInWords, SeriesLeader } from "../../shared/sheet/summary.tsx";
import { headline, playedDay } from "../../shared/words.ts";
import type { Entry } from "./entry.ts";
import { NextGame } from "./next-game.tsx";
import { useGuardedUndo } from "./old-game.ts";
import { undoInWords } from "./remarks.tsx";
import { isLatest, isStored, type Scorer, shownGame } from "./scorer.ts";
import { useShortcuts } from "./shortcuts.ts";

const PersonalBest = partOnDemand(async () => (await import("./personal-best.tsx")).PersonalBest);

/** Shows nothing while a ball is due. It is mounted even then, so that the ball which ends the game can be undone. */
export function GameResult({ scorer, entry }: { scorer: Scorer; entry: Entry }) {
  const undo = useGuardedUndo(scorer, entry.undo);
  return entry.turn ? null : <Result scorer={scorer} undo={undo} />;
}

function Result({ scorer, undo }: { scorer: Scorer; undo?: () => void }) {
  const { outbox, saved } = scorer;
  const game = shownGame(scorer);
  const { gone, series, game: latest } = outbox.state;
  const shared = useSharedOrigin();
  const deleted = gone.includes(game.id);
  const isOver = game.status === "finished" && !deleted;
  const note = isOver && game.league && verdictNoteOf(game);
  return (
    <div class="result" ref={useShortcuts({ u: undo })}>
      <h2>
        {isOver && isWon(game) && <Trophy />}
        {deleted ? "This game was deleted" : resultInWords(game)}
      </h2>
      {note && <p class="quiet">{note}</p>}
      {isOver && isLatest(scorer) && <SeriesLeader game={game} series={series} />}
      {isOver && saved.me && <PersonalBest scorer={scorer} />}
      {undo && (
        <div class="undoing">
          <Button icon={Undo2} onPress={undo}>
            Undo
          </Button>
          <p>{undoInWords(outbox.state)}</p>
        </div>
      )}
      <div class="what-next">
        {isLatest(scorer) ? (
          <NextGame scorer={scorer} />
        ) : (
          <LinkButton kind="button primary" address={ADDRESSES.score(outbox.id)}>
            Go to {scoringOf(game).words.game} {latest.series.number}
          </LinkButton>
        )}
        {isOver && <SendButton kind="button send" text="Send result" data={resultToSend(scorer, shared)} />}
      </div>
    </div>
  );
}

function isWon(game: RecordedGame): boolean {
  const { league, verdict, winners, players } = game;
  if (league) return verdict !== undefined && verdict.winners.length > 0 && !verdict.isProvisional;
  return !isTypedIn(game) && winners.length > 0 && players.length > 1;
}

function isTypedIn({ players }: Game): boolean {
  return players.every(({ totalOnly }) => totalOnly);
}

// Totals that were typed in afterwards are a record of a day, and not a game that has just been won.
function resultInWords(game: RecordedGame): string {
  return isTypedIn(game) && !game.league ? `Scores of ${playedDay(game)}` : headline(game);
}

function resultToSend(scorer: Scorer, { origin, isShared }: SharedOrigin): ShareData {
  const { outbox } = scorer;
  const game = shownGame(scorer);
  const lead = isLatest(scorer) && !game.league && leadInWords(outbox.state.series, game);
  const text = [headline(game), game.players.length > 1 && scoresInWords(game), lead]
    .filter(Boolean)
    .join("\n");
  return { text, url: isShared && isStored(game) ? `${origin}/${ADDRESSES.review(game.id)}` : undefined };
}

function scoresInWords({ players }: Game): string {
  const ranked = [...players].sort((one, other) => other.totalWithHandicap - one.totalWithHandicap);
  return ranked
    .map(
      ({ name, totalWithHandicap, finished }) =>
        `${name} ${totalWithHandicap}${finished ? "" : " (unfinished)"}`,
    )
    .join(", ");
}
