// The scorer's scoresheet with the series' totals. A tap on a frame or a total corrects it.

import { useState } from "preact/hooks";
import { scoringOf } from "../../../../domain/bowling/scoring.ts";
import { ADDRESSES } from "../../shared/addresses.ts";
import { partOnDemand } from "../../shared/on-demand.tsx";
import { Scoresheet } from "../../shared/sheet/scoresheet.tsx";
import { formatInWords, listed, playedWords } from "../../shared/words.ts";
import type { SeriesFrame, SeriesTotal } from "./corrections.tsx";
import { mayScoreFor, type Scorer, shownGame } from "./scorer.ts";

const Corrections = partOnDemand(async () => (await import("./parts.offline.tsx")).Corrections);
const Commentary = partOnDemand(async () => (await import("../../shared/sheet/parts.offline.tsx")).Commentary);
const PartyChips = partOnDemand(async () => (await import("../../shared/party.offline.tsx")).PartyChips);
const SeriesTable = partOnDemand(
  async () => (await import("../../shared/sheet/parts.offline.tsx")).SeriesTable,
);

export function CorrectableSheet({ scorer, up }: { scorer: Scorer; up?: number }) {
  const { outbox, record } = scorer;
  const { games, gone } = outbox.state;
  const game = shownGame(scorer);
  const series = record?.series(outbox.state.series) ?? outbox.state.series;
  const deleted = games.filter(({ id }) => gone.includes(id)).map(({ series }) => String(series.number));
  // This includes the game's number, because another phone may start the next game while the dialog is open.
  const [correcting, setCorrecting] = useState<SeriesFrame | SeriesTotal>();
  const addressOf = ({ number }: { number: number }) =>
    number === outbox.state.game.series.number
      ? ADDRESSES.score(outbox.id)
      : ADDRESSES.correctNumbered(outbox.id, number);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: before the first ball, a keyboard has no other way to scroll it.
    <section class="paper" aria-label="Scores" tabIndex={0}>
      <div class="format">
        <h1>{formatInWords(game)}</h1>
        {game.startedAt && <PartyChips game={game} />}
      </div>
      <Scoresheet
        game={game}
        up={game.players.filter(({ number }) => number === up)}
        series={series.games.length > 1 ? series : undefined}
        inView
        summed
        onCorrect={(place) => setCorrecting({ ...place, game: game.series.number })}
        mayCorrect={(player) => mayScoreFor(scorer, player)}
        onCorrectTotal={
          scorer.saved.seat ? undefined : (player) => setCorrecting({ game: game.series.number, player })
        }
      />
      {series.games.length > 1 && (
        <SeriesTable scoring={game.scoring} series={series} shown={game.series.number} addressOf={addressOf} />
      )}
      <div class="game-date">
        <p class="hint">
          {playedWords(game)}
          {deleted.length > 0 && ` · Deleted: game ${listed(deleted)}`}
        </p>
      </div>
      {game.players.some(({ frames }) => frames[0]?.balls[0]) && (
        <p class="hint">{`Tap a ${scoringOf(game).words.frame} to correct it.`}</p>
      )}
      <Commentary game={game} />
      <Corrections outbox={outbox} of={correcting} onClose={() => setCorrecting(undefined)} />
    </section>
  );
}
