// The scorer's sheet and the series' totals. A tap on a frame corrects it.

import { useState } from "preact/hooks";
import type { FramePlace } from "../../../client/index.ts";
import { ADDRESSES } from "../../shared/addresses.ts";
import { Legend } from "../../shared/sheet/frame.tsx";
import { Commentary, Scoresheet } from "../../shared/sheet/scoresheet.tsx";
import { SeriesTable } from "../../shared/sheet/totals.tsx";
import { formatInWords } from "../../shared/words.ts";
import { Correction, type SeriesFrame } from "./correction.tsx";
import { isStored, mayScoreFor, type Scorer } from "./scorer.ts";
import { type SeriesTotal, TotalCorrection } from "./total-correction.tsx";

export function Paper({ scorer, up }: { scorer: Scorer; up?: number }) {
  const { outbox, game } = scorer;
  const { games, series } = outbox.state;
  // It names its game, as another phone may start the next while the dialog is open.
  const [correcting, setCorrecting] = useState<SeriesFrame>();
  const [retotalling, setRetotalling] = useState<SeriesTotal>();
  const correct = (place: FramePlace) => setCorrecting({ ...place, game: game.series.number });
  const addressOf = ({ number }: { number: number }) =>
    number === outbox.state.game.series.number
      ? ADDRESSES.score(outbox.id)
      : ADDRESSES.correctNumbered(outbox.id, number);
  return (
    <section class="paper" aria-label="Scores">
      <h1 class="format">{formatInWords(game)}</h1>
      <Scoresheet
        game={game}
        up={game.players.filter(({ number }) => number === up)}
        series={games.length > 1 ? series : undefined}
        inView
        onCorrect={correct}
        mayCorrect={(player) => mayScoreFor(scorer, player)}
        onCorrectTotal={
          scorer.saved.seat ? undefined : (player) => setRetotalling({ game: game.series.number, player })
        }
      />
      {games.length > 1 && <SeriesTable series={series} shown={game.series.number} addressOf={addressOf} />}
      <Legend game={game} />
      <p class="hint">
        {game.players.some(({ totalOnly }) => !totalOnly) && "Tap a frame to correct it. "}
        {isStored(game) && <a href={ADDRESSES.overhead(game.id)}>Overhead view</a>}
      </p>
      <Commentary game={game} />
      {correcting && <Correction outbox={outbox} place={correcting} onClose={() => setCorrecting(undefined)} />}
      {retotalling && (
        <TotalCorrection outbox={outbox} of={retotalling} onClose={() => setRetotalling(undefined)} />
      )}
    </section>
  );
}
