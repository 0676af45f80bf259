// The scorer's scoresheet with the series' totals, and the dialogs that correct a frame or a total on it.

import { useState } from "preact/hooks";
import { type Ball, judgeBall, type Outcome } from "../../../../domain/bowling/ball.ts";
import { nextRack, shotsOf } from "../../../../domain/bowling/frame.ts";
import { markBall } from "../../../../domain/bowling/notation.ts";
import { SCORINGS } from "../../../../domain/bowling/scoring.ts";
import { isMembersSeat } from "../../../../domain/bowling/series.ts";
import { PERFECT_GAME } from "../../../../domain/bowling/total-only.ts";
import type { PlayerCard } from "../../../../domain/index.ts";
import type { FramePlace, Outbox } from "../../../client/index.ts";
import { ADDRESSES } from "../../shared/addresses.ts";
import { Button } from "../../shared/controls/button.tsx";
import { Dialog, DialogButton } from "../../shared/controls/dialog.tsx";
import { Field, Form, numberIn } from "../../shared/controls/form.tsx";
import { partOnDemand } from "../../shared/on-demand.tsx";
import { Legend, LoneFrame } from "../../shared/sheet/frame.tsx";
import { Commentary, Scoresheet } from "../../shared/sheet/scoresheet.tsx";
import { SeriesTable } from "../../shared/sheet/totals.tsx";
import { isOwner } from "../../shared/store.ts";
import { formatInWords, listed, playedWords } from "../../shared/words.ts";
import { Pad } from "./pad.tsx";
import { isStored, mayScoreFor, type Scorer } from "./scorer.ts";

const GameEditor = partOnDemand<{ scorer: Scorer; onClose: () => void }>(
  async () => (await import("./game-editor.tsx")).GameEditor,
  () => <p class="quiet">Loading… This needs the network. If it does not appear, reload the page.</p>,
);

export function CorrectableSheet({ scorer, up }: { scorer: Scorer; up?: number }) {
  const { outbox, game } = scorer;
  const { games, gone, series } = outbox.state;
  const deleted = games.filter(({ id }) => gone.includes(id)).map(({ series }) => String(series.number));
  // These two states include the game's number, because another phone may start the next game while a dialog is
  // open.
  const [frameToCorrect, setFrameToCorrect] = useState<SeriesFrame>();
  const [totalToCorrect, setTotalToCorrect] = useState<SeriesTotal>();
  const correct = (place: FramePlace) => setFrameToCorrect({ ...place, game: game.series.number });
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
        series={series.games.length > 1 ? series : undefined}
        inView
        onCorrect={correct}
        mayCorrect={(player) => mayScoreFor(scorer, player)}
        onCorrectTotal={
          scorer.saved.seat ? undefined : (player) => setTotalToCorrect({ game: game.series.number, player })
        }
      />
      {series.games.length > 1 && (
        <SeriesTable series={series} shown={game.series.number} addressOf={addressOf} />
      )}
      <Legend game={game} />
      <p class="hint">
        {game.players.some(({ totalOnly }) => !totalOnly) && "Tap a frame to correct it. "}
        {isStored(game) && <a href={ADDRESSES.overhead(game.id)}>Overhead view</a>}
      </p>
      <div class="game-date">
        <p class="hint">
          {playedWords(game)}
          {deleted.length > 0 && ` · Deleted: game ${listed(deleted)}`}
        </p>
        {isOwner(scorer.saved) && isStored(game) && !gone.includes(game.id) && (
          // The key closes the dialog if the screen moves to another game, so that the wrong one is never deleted.
          <DialogButton key={game.id} text="Edit game" title={`Edit game ${game.series.number}`}>
            {(close) => <GameEditor scorer={scorer} onClose={close} />}
          </DialogButton>
        )}
      </div>
      <Commentary game={game} />
      {frameToCorrect && (
        <FrameCorrection outbox={outbox} place={frameToCorrect} onClose={() => setFrameToCorrect(undefined)} />
      )}
      {totalToCorrect && (
        <TotalCorrection outbox={outbox} of={totalToCorrect} onClose={() => setTotalToCorrect(undefined)} />
      )}
    </section>
  );
}

export interface SeriesFrame extends FramePlace {
  /** The game's number in its series. */
  readonly game: number;
}

interface FrameCorrectionProps {
  readonly outbox: Outbox;
  readonly place: SeriesFrame;
  readonly onClose: () => void;
}

// Corrects a frame by having its balls entered again, on a pad of its own.
function FrameCorrection({ outbox, place, onClose }: FrameCorrectionProps) {
  // Remember the player's frames as they were when the dialog opened. The outbox is given that version of the
  // frame, so it can tell if another phone has added a ball in the meantime.
  const players = () => outbox.state.games.find((game) => game.series.number === place.game)?.players ?? [];
  const [player] = useState(() => players()[place.player - 1]);
  const [entered, setEntered] = useState<readonly { outcome: Outcome; ball: Ball }[]>([]);
  const was = player?.frames[place.frame - 1]?.balls ?? [];
  const balls = entered.map(({ ball }) => ball);
  const scoring = SCORINGS[outbox.state.game.scoring];
  const rack = nextRack(balls, place.frame, scoring);
  const add = (outcome: Outcome) => {
    const ball = rack && judgeBall(outcome, rack, "");
    if (ball?.ok) setEntered([...entered, { outcome, ball: ball.value }]);
  };
  const back = () => setEntered(entered.slice(0, -1));
  // In a league's game, a change of lineup may have given the player another number while the dialog was open.
  const playerNow = () =>
    isMembersSeat(player?.seat)
      ? players().find(({ seat }) => seat === player?.seat)
      : players()[place.player - 1];
  const save = async () => {
    const current = playerNow();
    if (!current) throw new Error(`${player?.name} is no longer in this game.`);
    await outbox.correct(
      { ...place, player: current.number },
      { bowls: entered.map(({ outcome }) => outcome) },
      was,
    );
    onClose();
  };
  // Only the latest game has a pad, so a frame that was emptied in an earlier game could not be bowled again.
  const mayEmpty = place.game === outbox.state.game.series.number;
  return (
    <Dialog title={`${(playerNow() ?? player)?.name}, frame ${place.frame}`} onClose={onClose}>
      <div class="comparison" role="status">
        <p>
          Was <LoneFrame number={place.frame} balls={was} />
        </p>
        <p>
          Now <LoneFrame number={place.frame} balls={shotsOf(balls, scoring).map(markBall)} />
        </p>
      </div>
      <Pad rack={rack} ballId={String(balls.length)} onBall={add} shortcuts={{ u: back }}>
        <Button kind="key" off={balls.length === 0} onPress={back}>
          Back
        </Button>
      </Pad>
      {balls.length > 0 && <Form action="Save frame" onSubmit={save} />}
      {balls.length === 0 && mayEmpty && <Form action="Empty the frame" kind="muted" onSubmit={save} />}
      {balls.length === 0 && !mayEmpty && <p class="prompt quiet">Enter the frame's balls again.</p>}
    </Dialog>
  );
}

export interface SeriesTotal {
  /** The game's number in its series. */
  readonly game: number;
  readonly player: PlayerCard;
}

interface TotalCorrectionProps {
  readonly outbox: Outbox;
  readonly of: SeriesTotal;
  readonly onClose: () => void;
}

// Corrects the score of a player who has only a total, and no frames.
function TotalCorrection({ outbox, of: { game, player }, onClose }: TotalCorrectionProps) {
  const save = (fields: FormData) =>
    outbox.changePlayer(player.number, { total: numberIn(fields, "total") }, game).then(onClose);
  const { name } =
    outbox.state.games.find(({ series }) => series.number === game)?.players[player.number - 1] ?? player;
  return (
    <Dialog title={`${name}'s total`} onClose={onClose}>
      <Form action="Save total" kind="inline" onSubmit={save}>
        <Field
          label={player.handicap ? "Total, without handicap" : "Total"}
          name="total"
          type="number"
          min={0}
          max={PERFECT_GAME}
          defaultValue={player.total}
          required
        />
      </Form>
    </Dialog>
  );
}
