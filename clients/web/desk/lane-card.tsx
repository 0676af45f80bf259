// One lane's card on the floor: its game's scores, and the buttons for what the desk can do there.

import type { BoardLane } from "../../client/index.ts";
import { counted } from "../../words.ts";
import { ADDRESSES } from "../shared/addresses.ts";
import { TaskButton } from "../shared/controls/task.tsx";
import { GameLinks, NextGame, ScoreButton } from "../shared/game-actions.tsx";
import { laneStateOf } from "../shared/lane-state.ts";
import { lanesInWords, matchInWords } from "../shared/words.ts";
import { GameDetails } from "./alley-games.tsx";
import { type Desk, gamesLeft, lanesOfGame, lastReadGame, type OccupiedLane, useDesk } from "./desk.ts";
import { PlayAgain } from "./games-sold.tsx";
import { LaneOptions, OpenOrCloseLane } from "./lane-options.tsx";
import { ClearLane, MoveGame } from "./placement.tsx";
import { StartForm } from "./start-form.tsx";

const SHOWN_PLAYERS = 6;

export function LaneCard({ lane }: { lane: BoardLane }) {
  const desk = useDesk();
  const { number, gameId, status, frame, players = [] } = lane;
  const state = laneStateOf(lane);
  const game = lastReadGame(desk.alley, lane);
  const league = game?.league;
  const hasGamesLeft = status === "finished" && Boolean(gamesLeft(game));
  return (
    <li class={`card lane-card ${state}`}>
      <div class="lane-head">
        <h2>Lane {number}</h2>
        <span class="state">{state === "playing" ? `frame ${frame}` : state}</span>
        <TaskButton text="Options" title={`Options for lane ${number}`} kind="button plain">
          {(close) => <LaneOptions lane={lane} onDone={close} />}
        </TaskButton>
      </div>
      <div>
        {gameId && <p class="quiet progress">{progressOf(desk, { ...lane, gameId })}</p>}
        {league && (
          <a class="lane-match" href={ADDRESSES.leagueLanes(league.id, league.week)}>
            {matchInWords(league.teams.map(({ name }) => name))}
          </a>
        )}
        <ol class="standings">
          {players.slice(0, SHOWN_PLAYERS).map(({ name, total, handicap = 0 }, index) => (
            <li key={index} class="spread">
              <bdi>{name}</bdi>
              <b>{total + handicap}</b>
            </li>
          ))}
        </ol>
        {players.length > SHOWN_PLAYERS && <p class="quiet">and {players.length - SHOWN_PLAYERS} more</p>}
      </div>
      <div class="lane-actions">
        {state === "closed" && (
          <TaskButton text="Open lane" title={`Open lane ${number}`}>
            {(close) => <OpenOrCloseLane lane={lane} onDone={close} />}
          </TaskButton>
        )}
        {gameId && state === "finished" && league && hasGamesLeft && (
          <TaskButton text="Next game" title={`Next game on lane ${number}`} kind={buttonKind(true)}>
            {(close) => <NextGame game={{ id: gameId, token: desk.ticket.token }} onDone={close} />}
          </TaskButton>
        )}
        {gameId && state === "finished" && !league && (
          <TaskButton text="Play again" title={`Play again on lane ${number}`} kind={buttonKind(hasGamesLeft)}>
            {(close) => (
              <PlayAgain
                gameId={gameId}
                newSeries={<StartForm lane={number} onDone={close} />}
                onDone={close}
              />
            )}
          </TaskButton>
        )}
        {(state === "free" || state === "finished") && (
          <TaskButton
            text="Start game"
            title={`Start game on lane ${number}`}
            kind={buttonKind(state === "finished" && !hasGamesLeft)}
          >
            {(close) => <StartForm lane={number} onDone={close} />}
          </TaskButton>
        )}
      </div>
      {gameId && <GameActions lane={{ ...lane, gameId }} />}
    </li>
  );
}

function GameActions({ lane }: { lane: OccupiedLane }) {
  const { number, gameId, closed } = lane;
  const desk = useDesk();
  const lanes = lanesInWords(lanesOfGame(desk, gameId));
  return (
    <div class="lane-actions">
      <TaskButton text="Links" title={`Links for lane ${number}`}>
        {() => <GameLinks game={{ id: gameId, token: desk.ticket.token }} />}
      </TaskButton>
      <ScoreButton text="Score" label={`Score lane ${number}`} gameId={gameId} address={ADDRESSES.score} />
      <TaskButton text="Edit" title={`Edit the game on lane ${number}`}>
        {(close) => <GameDetails gameId={gameId} onDeleted={close} />}
      </TaskButton>
      <TaskButton text="Move" title={`Move from lane ${number}`} kind={buttonKind(closed)}>
        {(close) => <MoveGame gameId={gameId} from={lane} onDone={close} />}
      </TaskButton>
      <TaskButton text="Clear" title={`Clear ${lanes}`} kind="button danger">
        {(close) => <ClearLane lane={lane} onDone={close} />}
      </TaskButton>
    </div>
  );
}

/** Highlights the button that the clerk most likely wants next. */
function buttonKind(isLikely: boolean): string {
  return isLikely ? "button strong" : "button";
}

function progressOf(desk: Desk, lane: OccupiedLane): string {
  const game = lastReadGame(desk.alley, lane);
  const left = lane.status === "finished" ? gamesLeft(game) : undefined;
  const limit = game?.maxGames && left === undefined ? ` of ${game.maxGames}` : "";
  const others = lanesOfGame(desk, lane.gameId).filter((number) => number !== lane.number);
  const parts = [
    game ? `Game ${game.series.number}${limit}` : "Game",
    left !== undefined && (left > 0 ? `${counted(left, "game")} left` : "no games left"),
    others.length > 0 && `with ${lanesInWords(others)}`,
  ];
  return parts.filter(Boolean).join(" · ");
}
