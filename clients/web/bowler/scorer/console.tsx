// The scorer's console: who is up and the pad while a ball is due, and otherwise the result and what to do
// next. Only Simulate waits for the network.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { isPastSeries } from "../../../../domain/bowling/past-series.ts";
import { gameFromScoreboard } from "../../../../domain/bowling/preview.ts";
import { judgeNext } from "../../../../domain/bowling/series.ts";
import { type Turn, turnOf, whoIsUpOn, whoseTurn } from "../../../../domain/bowling/turn.ts";
import type { Side } from "../../../../domain/index.ts";
import type { Game, OutboxState } from "../../../client/index.ts";
import { counted } from "../../../words.ts";
import { ADDRESSES } from "../../shared/addresses.ts";
import { Failure, useAttempt } from "../../shared/controls/attempt.tsx";
import { Button } from "../../shared/controls/button.tsx";
import { Form } from "../../shared/controls/form.tsx";
import { useDevice } from "../../shared/device.ts";
import { partOnDemand } from "../../shared/on-demand.tsx";
import { bowlerUp, headline, playedDay, SIDE_TITLES, waitingInWords } from "../../shared/words.ts";
import { NewSeriesForm } from "../new-game.tsx";
import { Pad, type Shortcuts, useShortcuts } from "./pad.tsx";
import { isFreed, isLatest, isStored, mayScoreFor, numberingOf, ownPlayer, type Scorer } from "./scorer.ts";

const MyPlayer = partOnDemand(async () => (await import("./my-player.tsx")).MyPlayer);

interface ConsoleProps {
  readonly scorer: Scorer;
  readonly choice: BowlerChoice;
  readonly offline: boolean;
}

export function Console({ scorer, choice: { turn, choose }, offline }: ConsoleProps) {
  const { outbox, saved, game } = scorer;
  const { undone, deleted } = outbox.state;
  const { outlastsTab } = useDevice();
  const { failure, run } = useAttempt();
  const [simulating, setSimulating] = useState(false);
  const undo = mayUndo(scorer) ? () => run(() => outbox.undo()) : undefined;
  const simulate = async ({ player, frame, ball }: Turn) => {
    if (simulating || saved.seat) return;
    setSimulating(true);
    await run(() => outbox.simulate({ player, frame, ball }));
    setSimulating(false);
  };
  const undoKey = (
    <Button kind="key" off={!undo} onPress={() => undo?.()}>
      Undo
    </Button>
  );
  const playing = turn && !deleted && isLatest(scorer);
  return (
    <section class="console" aria-label="Enter a ball">
      <div class="news">
        <p class="backlog" role="status">
          {offline && backlogInWords(outbox.state, outlastsTab)}
        </p>
        <p class="undone" role="status">
          {undone && !failure && `Undid ${undone.words}.`}
        </p>
        <Failure of={failure} />
        {(saved.seat || saved.me || saved.freed) && <MyPlayer scorer={scorer} />}
      </div>
      {playing && <WhoIsUp scorer={scorer} turn={turn} choose={choose} />}
      {playing ? (
        <Pad
          rack={mayScoreFor(scorer, turn.player) ? turn.rack : undefined}
          whyOff={isFreed(scorer) ? "Pick your name to score" : `Waiting for ${turn.bowlerName ?? turn.name}`}
          ballId={[numberingOf(game), turn.player, turn.frame, turn.ball].join()}
          onBall={(outcome) =>
            run(() => outbox.bowl({ ...outcome, player: turn.player, frame: turn.frame, ball: turn.ball }))
          }
          shortcuts={{ u: undo, s: () => simulate(turn) }}
        >
          {undoKey}
          {!saved.seat && (
            <Button kind="key" off={simulating} onPress={() => simulate(turn)}>
              Simulate
            </Button>
          )}
        </Pad>
      ) : (
        <GameResult scorer={scorer} shortcuts={{ u: undo }}>
          {undoKey}
        </GameResult>
      )}
    </section>
  );
}

// True if this screen may undo the series' last change. The screen of an earlier game can undo only what was
// done in that game. A device whose token scores for one player can undo only that player's ball.
function mayUndo(scorer: Scorer): boolean {
  const { undoable, deleted } = scorer.outbox.state;
  if (!undoable || deleted) return false;
  if (!isLatest(scorer) && undoable.game !== scorer.game.series.number) return false;
  return !scorer.saved.seat || (undoable.type === "ball" && mayScoreFor(scorer, undoable.player));
}

function backlogInWords(state: OutboxState, outlastsTab: boolean): string {
  const where = outlastsTab ? "saved on this device" : "kept until this tab closes";
  const unsent = state.games.filter((game) => !isStored(game));
  if (unsent.length > 0 && unsent.every(({ playedOn }) => playedOn))
    return `Offline. ${unsent.length} of ${counted(state.games.length, "game")} not sent yet: ${where}, to go when the network is back.`;
  return `Offline. ${state.waiting > 0 ? waitingInWords(state) : "Keep scoring: balls are"} ${where}.`;
}

/**
 * Whose ball the pad enters. In free order the scorer picks a player. On a pair of lanes the scorer picks a
 * lane or a player.
 */
export interface BowlerChoice {
  /** Undefined once the game is over. */
  readonly turn?: Turn;
  readonly choose: (player: number) => void;
}

export function useBowlerChoice(scorer: Scorer): BowlerChoice {
  const { game } = scorer;
  const [picked, setPicked] = useState<Turn & { numbering: string }>();
  const choose = (player: number) => {
    const turn = turnOf(gameFromScoreboard(game), player);
    setPicked(turn && { ...turn, numbering: numberingOf(game) });
  };
  return {
    turn: turnToEnter(
      game,
      picked?.numbering === numberingOf(game) ? picked : undefined,
      ownPlayer(scorer)?.number,
    ),
    choose,
  };
}

// Returns the turn that the pad enters next. `own` is set if the device's token scores for one player only, and
// is that player's number. `picked` is the turn that the scorer picked last. In free order, a pick lasts until
// that player has finished the game. On a pair of lanes a pick lasts for one frame, and the pad then moves to
// whoever is up next on the same lane.
function turnToEnter(board: Game, picked?: Turn, own?: number): Turn | undefined {
  const game = gameFromScoreboard(board);
  if (game.order === "rotation") return whoseTurn(game);
  const turn = turnOf(game, own ?? picked?.player ?? 0);
  if (turn && (own || game.order === "free" || turn.frame === picked?.frame)) return turn;
  return whoIsUpOn(game, picked?.lane ?? "left") ?? whoseTurn(game);
}

function WhoIsUp({ scorer: { game, saved }, turn, choose }: Required<BowlerChoice> & { scorer: Scorer }) {
  const choosing = game.order !== "rotation" && !saved.seat;
  const bowlers = game.players.filter(({ next }) => next);
  const laneKey = ([side, title]: [string, string]) => {
    const due = side === turn.lane ? turn : whoIsUpOn(gameFromScoreboard(game), side as Side);
    return (
      <Button key={side} pressed={side === turn.lane} off={!due} onPress={() => due && choose(due.player)}>
        <small>{title}</small> <bdi>{due?.bowlerName ?? due?.name ?? "Nobody"}</bdi>
      </Button>
    );
  };
  return (
    <>
      {choosing && game.order === "pair" && (
        <div class="lane-keys">{Object.entries(SIDE_TITLES).map(laneKey)}</div>
      )}
      <div class="who-is-up">
        {choosing ? (
          <select
            aria-label="Bowler"
            value={turn.player}
            onChange={(event) => choose(Number(event.currentTarget.value))}
          >
            {bowlers.map((card) => (
              <option key={card.number} value={card.number}>
                {bowlerUp(card)}
              </option>
            ))}
          </select>
        ) : (
          <h2>{bowlers.filter(({ number }) => number === turn.player).map(bowlerUp)}</h2>
        )}
        <p>{`Frame ${turn.frame} · Ball ${turn.ball} · ${counted(turn.rack.pinsUp, "pin")}`}</p>
      </div>
    </>
  );
}

interface GameResultProps {
  readonly scorer: Scorer;
  /** Extra buttons, such as Undo. `shortcuts` has their keyboard shortcuts. */
  readonly children: ComponentChildren;
  readonly shortcuts: Shortcuts;
}

function GameResult({ scorer, children, shortcuts }: GameResultProps) {
  const { outbox, game } = scorer;
  const deleted = outbox.state.gone.includes(game.id);
  return (
    <div class="result" ref={useShortcuts(shortcuts)}>
      <p class="quiet">Game {game.series.number}</p>
      <h2>{deleted ? "This game was deleted" : headline(game)}</h2>
      {!deleted && children}
      {isLatest(scorer) ? (
        <AfterGame scorer={scorer} />
      ) : (
        <a class="button primary" href={ADDRESSES.score(outbox.id)}>
          Go to game {outbox.state.game.series.number}
        </a>
      )}
    </div>
  );
}

// Offers the next game of the series if there can be one, and otherwise says why not and offers what is possible.
function AfterGame({ scorer: { outbox, saved, game } }: { scorer: Scorer }) {
  const [now, setNow] = useState(Date.now);
  const isPastAt = (time: number) => isPastSeries(game, time - Date.parse(game.playedAt));
  // The screen may have been left open overnight, so the series is judged again at the tap.
  const playAgain = () => (isPastAt(Date.now()) ? setNow(Date.now()) : outbox.next());
  if (saved.seat) return <p class="quiet">If someone starts another game, it will show here.</p>;
  if (outbox.state.deleted) return <NewSeriesForm game={game} />;
  if (outbox.state.gone.includes(game.series.next ?? ""))
    return <NewSeriesForm game={game} why="The next game was deleted, so this series ends here." />;
  if (isPastAt(now))
    return (
      <NewSeriesForm
        game={game}
        why={`This series is from ${playedDay(game)}. A game bowled now starts a new one.`}
      />
    );
  if (judgeNext(gameFromScoreboard(game), game).ok)
    return <Form action={game.league ? "Next game" : "Play again"} onSubmit={playAgain} />;
  if (game.league)
    return <a href={ADDRESSES.leagueWeek(game.league.id, game.league.week)}>The night's results</a>;
  const why = game.maxGames
    ? `That was the last of the ${counted(game.maxGames, "game")} booked. At an alley, the front desk can add more.`
    : "A series cannot have more games than that.";
  return <NewSeriesForm game={game} why={why} />;
}
