// The headline above a watched game: who is up or who has won, the last ball, and the pins that are standing.

import { knownLeave } from "../../../domain/bowling/frame.ts";
import { gameFromScoreboard } from "../../../domain/bowling/preview.ts";
import { turnOf } from "../../../domain/bowling/turn.ts";
import type { Side } from "../../../domain/index.ts";
import { counted } from "../../words.ts";
import { lastInWords, placeInWords } from "../shared/commentary.tsx";
import type { RecordedGame } from "../shared/sheet/league-totals.tsx";
import { PinDiagram } from "../shared/sheet/pin-diagram.tsx";
import { formatInWords, headline, playersUp } from "../shared/words.ts";

/** With a `side`, the headline is only about that lane of a pair. */
export function Headline({ game, side }: { game: RecordedGame; side?: Side }) {
  const [up, ...othersUp] = playersUp(game, side);
  const rack = up && othersUp.length === 0 ? turnOf(gameFromScoreboard(game), up.number)?.rack : undefined;
  const standing = rack && knownLeave(rack);
  const last = game.status === "playing" && lastInWords(game);
  return (
    <div class={`headline ${game.status}`}>
      <div class="call">
        <p>{[formatInWords(game), placeInWords(game, side)].filter(Boolean).join(" · ")}</p>
        <h1>{headline(game, side)}</h1>
      </div>
      {last && (
        <div class="last-ball">
          <p>Last ball</p>
          <strong key={JSON.stringify(game.last)}>{last}</strong>
        </div>
      )}
      {standing && <PinDiagram scoring={rack?.scoring} standing={standing} />}
      {rack && !standing && <p class="pins-up">{counted(rack.pinsUp, rack.scoring.words.pin)} up</p>}
    </div>
  );
}
