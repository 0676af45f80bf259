// The scoresheet: a line of ten frames for each player. The stylesheet fits it to a phone or a wall.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { FRAMES } from "../../../../domain/bowling/frame.ts";
import { type Scoring, scoringOf } from "../../../../domain/bowling/scoring.ts";
import { seatOf } from "../../../../domain/bowling/series.ts";
import type { FixtureBoard } from "../../../../domain/bowling/teams.ts";
import type { PlayerCard, ScoredFrame, Series } from "../../../../domain/index.ts";
import type { RunningLine } from "../../../../domain/league/fixture.ts";
import type { FramePlace, Game } from "../../../client/index.ts";
import { Button } from "../controls/button.tsx";
import { partOnDemand, useCode } from "../on-demand.tsx";
import { playersUp } from "../words.ts";
import { FrameBox, LoneTotal } from "./frame.tsx";
import type { Group } from "./teams.tsx";

const LineSummary = partOnDemand(async () => (await import("./parts.offline.tsx")).LineSummary);

const FRAME_NUMBERS = Array.from({ length: FRAMES }, (_, index) => index + 1);

interface SheetProps {
  readonly game: Game;
  /** The lines to show. @default every line of the game */
  readonly groups?: readonly Group[];
  /** The players to highlight. @default whoever has the turn */
  readonly up?: readonly PlayerCard[];
  /** Adds each player's total for the series. */
  readonly series?: Series;
  /** Once the game is over, adds each player's strikes, spares and honours under their frames. */
  readonly summed?: boolean;
  /** Keeps the player who is up scrolled into view, and the winner once the game is over. */
  readonly inView?: boolean;
  /** Makes each frame that has a ball into a button, for the players that `mayCorrect` allows. */
  readonly onCorrect?: (place: FramePlace) => void;
  /** Whether this device may correct a player's frames. @default it may correct nobody's */
  readonly mayCorrect?: (player: number) => boolean;
  /** Adds a Correct button for each player of whom only the total is known. */
  readonly onCorrectTotal?: (player: PlayerCard) => void;
}

export function Scoresheet({
  game,
  groups,
  up = playersUp(game),
  series,
  summed,
  inView,
  onCorrect,
  mayCorrect,
  onCorrectTotal,
}: SheetProps) {
  const scoring = scoringOf(game);
  // A league's teams show once their code has come. Until then its players are listed as in any game.
  const { code: teams } = useCode(() => import("./parts.offline.tsx"));
  const lineOf = (player: PlayerCard) => (
    <Line
      key={player.number}
      player={player}
      scoring={scoring}
      badge={badgeOf(game, player, up)}
      note={noteOn(
        game.league?.teams.flatMap(({ lines }) => lines).find((line) => line.player === player.number),
      )}
      seriesTotal={
        series?.players.find(({ seat }) => seat === seatOf(game.series.number, player))?.totalWithHandicap
      }
      inView={inView && player.number === (up[0]?.number ?? game.winners[0])}
      onCorrect={mayCorrect?.(player.number) ? onCorrect : undefined}
      onCorrectTotal={onCorrectTotal}
    >
      {summed && game.status === "finished" && <LineSummary game={game} player={player} />}
    </Line>
  );
  const lines = (groups ?? teams?.groupsOf(game) ?? [{ lines: game.players }]).map(({ title, lines: own }) => [
    title && (
      <li class="team-name">
        <bdi>{title}</bdi>
      </li>
    ),
    own.map((line, place) =>
      "frames" in line ? lineOf(line) : teams && <teams.Absentee key={`place ${place}`} line={line} />,
    ),
  ]);
  return (
    <div class={series ? "sheet in-series" : "sheet"} data-balls={scoring.ballsPerRack}>
      <div class="frame-numbers" aria-hidden="true">
        <div class="frames">
          {FRAME_NUMBERS.map((number) => (
            <span key={number}>{number}</span>
          ))}
        </div>
      </div>
      <ol class="lines" aria-label="Scoresheet">
        {lines}
      </ol>
    </div>
  );
}

interface LineProps extends Pick<SheetProps, "inView" | "onCorrect" | "onCorrectTotal"> {
  readonly player: PlayerCard;
  readonly scoring: Scoring;
  readonly badge: string;
  readonly note?: string;
  readonly seriesTotal?: number;
  readonly children: ComponentChildren;
}

function Line({
  player,
  scoring,
  badge,
  note,
  seriesTotal,
  inView,
  onCorrect,
  onCorrectTotal,
  children,
}: LineProps) {
  const { name, totalWithHandicap, next } = player;
  const current = badge === "up" ? next?.frame : undefined;
  const line = useRef<HTMLLIElement>(null);
  useLayoutEffect(() => (inView && line.current ? keepInView(line.current) : undefined), [inView, current]);
  const frames = player.frames.map((frame, index) => (
    <li key={index} class={index + 1 === current ? "frame current" : "frame"}>
      <Frame player={player} scoring={scoring} number={index + 1} frame={frame} onCorrect={onCorrect} />
    </li>
  ));
  return (
    <li ref={line} class={`line ${badge}`} aria-current={badge === "up" || undefined}>
      <div class="who">
        <bdi class="name">{name}</bdi>
        {player.bumpers && <span class="badge bumpers">bumpers</span>}
        {note && <span class="badge handicap-note">{note}</span>}
        {badge && <span class="badge">{badge}</span>}
      </div>
      <div class="totals">
        <Asides player={player} seriesTotal={seriesTotal} />
        <span class="unseen">total</span>
        <strong class="total">{totalWithHandicap}</strong>
      </div>
      {seriesTotal !== undefined && (
        <p class="series-total">
          series <strong>{seriesTotal}</strong>
        </p>
      )}
      {player.totalOnly ? (
        <LoneTotal name={name} onCorrect={onCorrectTotal && (() => onCorrectTotal(player))} />
      ) : (
        <ol class="frames">{frames}</ol>
      )}
      {children}
    </li>
  );
}

// The small figures beside a total. A narrow row leaves out as many as it must, from the last. It has no column for
// the series either, so that figure is here too.
function Asides({ player, seriesTotal }: Pick<LineProps, "player" | "seriesTotal">) {
  const { total, penalty = 0, handicap = 0, maxPossible, next } = player;
  return (
    <span class="asides">
      {penalty > 0 && <span class="penalty">{`fouls −${penalty}`}</span>}
      {handicap > 0 && <span>{`${penalty ? "" : total} + ${handicap} hcp`}</span>}
      {next && <span>{`max ${maxPossible + handicap}`}</span>}
      {seriesTotal !== undefined && <span class="series-aside">{`series ${seriesTotal}`}</span>}
    </span>
  );
}

function noteOn({ teamTotal, provisional }: Pick<RunningLine, "teamTotal" | "provisional"> = {}) {
  return teamTotal === undefined ? provisional && "provisional hcp" : `counts ${teamTotal}`;
}

interface FrameProps extends Pick<LineProps, "player" | "scoring" | "onCorrect"> {
  readonly number: number;
  readonly frame: ScoredFrame;
}

function Frame({ player, scoring, number, frame, onCorrect }: FrameProps) {
  const correctable = onCorrect && frame.balls.length > 0;
  const box = (
    <FrameBox
      number={number}
      frame={frame}
      scoring={scoring}
      label={correctable ? `Correct ${player.name}, ` : ""}
    />
  );
  if (!correctable) return box;
  return (
    <Button kind="bare" onPress={() => onCorrect({ player: player.number, frame: number })}>
      {box}
    </Button>
  );
}

// Scrolls to the line now, and again whenever its room or its own height changes, as when a notice appears. A
// ResizeObserver also fires once when it starts.
function keepInView(line: HTMLElement): () => void {
  const resizes = new ResizeObserver(() => line.scrollIntoView({ block: "nearest" }));
  resizes.observe(line.closest("section") ?? line);
  resizes.observe(line);
  return () => resizes.disconnect();
}

function badgeOf(
  { winners, players, league }: FixtureBoard,
  { number, withdrawn, ended }: PlayerCard,
  up: readonly PlayerCard[],
): string {
  if (withdrawn) return ended ? "unfinished" : "withdrawn";
  if (!league && winners.includes(number) && players.length > 1) return "winner";
  return up.some((player) => player.number === number) ? "up" : "";
}
