// One team in the grid: its lines, its totals and points, and whether it is saved.

import { useMemo } from "preact/hooks";
import { type AverageOf, type MatchSide, rateGame } from "../../../../domain/league/match.ts";
import { isGap } from "../../../../domain/league/scores.ts";
import { counted } from "../../../words.ts";
import { Failure } from "../../shared/controls/attempt.tsx";
import { Button } from "../../shared/controls/button.tsx";
import { listed } from "../../shared/words.ts";
import { type Line, linesOf } from "./card.ts";
import { Dispute } from "./dispute.tsx";
import { cardOf, faultOf, nameOf, save, teamName } from "./entry.ts";
import type { Typing } from "./keys.ts";
import { ScoreBox } from "./score-box.tsx";
import type { SaveState } from "./scorebook.ts";

const STATES: Readonly<Record<SaveState, string>> = {
  saved: "Saved",
  typed: "Not saved",
  saving: "Saving…",
  waiting: "Not saved: no answer",
  disputed: "Not saved",
};

interface TeamProps {
  readonly typing: Typing;
  readonly side: MatchSide;
  readonly averageOf: AverageOf;
}

/** Drawn again only when something of its own has changed, as a keystroke touches one match among many. */
export function TeamCard({ typing, side, averageOf }: TeamProps) {
  const { league, book } = typing;
  const { team } = side;
  const state = book.stateOf(team);
  const fault = faultOf(typing, team);
  const refusal = book.refusals.get(team);
  const shown = JSON.stringify([side, book.sideOf(team), book.drafts[team]]);
  return useMemo(() => {
    const lines = linesOf(cardOf(typing, team));
    const name = teamName(league, team);
    const isBlank = state === "saved" && side.lines.length === 0;
    return (
      <section class={`team-card is-${state}`} aria-label={name}>
        <div class="team-head">
          <h3>{name}</h3>
          <span class="save-state">{isBlank ? "No scores" : STATES[state]}</span>
          {state === "typed" && (
            <Button
              kind="button strong"
              label={`Save ${name}`}
              off={!!fault}
              onPress={() => save(typing, [team])}
            >
              Save
            </Button>
          )}
          <Button
            label={`More for ${name}`}
            onPress={() => typing.ask({ team, place: 0, game: 0, about: "team" })}
          >
            More
          </Button>
        </div>
        <TeamTable typing={typing} side={side} averageOf={averageOf} lines={lines} />
        {gapsInWords(typing, lines).map((gap) => (
          <p key={gap} class="gap-note">
            {gap}
          </p>
        ))}
        <Failure of={fault ? new Error(fault) : refusal} />
        {state === "disputed" && <Dispute entry={typing} team={team} />}
      </section>
    );
  }, [typing, averageOf, shown, state, fault, refusal]);
}

function TeamTable({ typing, side, averageOf, lines }: TeamProps & { lines: readonly Line[] }) {
  const games = Array.from({ length: typing.league.rules.games }, (_, game) => game);
  return (
    <div class="team-table">
      <table>
        <thead>
          <tr>
            <th scope="col">Bowler</th>
            {games.map((game) => (
              <th key={game} scope="col">
                <span class="unseen">Game </span>
                {game + 1}
              </th>
            ))}
            <th scope="col">Series</th>
          </tr>
        </thead>
        <tbody>
          {lines.map((_, place) => (
            <LineRow
              key={place}
              typing={typing}
              side={side}
              averageOf={averageOf}
              lines={lines}
              place={place}
            />
          ))}
        </tbody>
        <Totals typing={typing} side={side} games={games} />
      </table>
    </div>
  );
}

function LineRow({
  typing,
  side,
  averageOf,
  lines,
  place,
}: TeamProps & { lines: readonly Line[]; place: number }) {
  const { league } = typing;
  const { boxes = [], ...line } = lines[place] ?? {};
  const { games = [], points = 0 } = side.lines[place] ?? {};
  const own = games.find(({ member, total }) => member === lines[place]?.member && total !== undefined);
  const { member, average, handicap } = own ?? rateGame(league, line, {}, averageOf);
  const name = nameOf(league, member);
  const spot = { team: side.team, place, game: 0 };
  const isOverruled = lines[place]?.average !== undefined || lines[place]?.handicap !== undefined;
  return (
    <tr>
      <th scope="row">
        <button
          type="button"
          tabIndex={-1}
          title={name}
          onClick={() => typing.ask({ ...spot, about: "bowler" })}
        >
          {name}
        </button>
        <button
          type="button"
          tabIndex={-1}
          class="rating"
          onClick={() => typing.ask({ ...spot, about: "line" })}
        >
          avg {average}
          {(handicap !== 0 || league.rules.handicap?.basis !== undefined) && ` · hcp ${handicap}`}
          {isOverruled && <b> overruled</b>}
        </button>
      </th>
      {boxes.map((box, game) => (
        <ScoreBox
          key={game}
          typing={typing}
          spot={{ ...spot, game }}
          box={box}
          owner={member}
          rated={games[game]}
          isMissing={isGap(box.standing) && game < gamesBegun(lines)}
        />
      ))}
      <td>
        {games.length > 0 && games.reduce((pins, { total = 0 }) => pins + total, 0)}
        {points > 0 && <small>{counted(points, "pt")}</small>}
      </td>
    </tr>
  );
}

function Totals({ typing, side, games }: Omit<TeamProps, "averageOf"> & { games: readonly number[] }) {
  const whole = games.map((game) => (side.games[game]?.unfinished ? undefined : side.games[game]));
  const pinsRow = (title: string, pins: "scratch" | "withHandicap") => (
    <tr>
      <th scope="row">{title}</th>
      {whole.map((game, at) => (
        <td key={at}>{game?.forfeit ? "forfeit" : (game?.[pins] ?? "–")}</td>
      ))}
      <td>{whole.some(Boolean) ? whole.reduce((sum, game) => sum + (game?.[pins] ?? 0), 0) : "–"}</td>
    </tr>
  );
  const hasHandicap =
    typing.league.rules.handicap || whole.some((game) => game?.scratch !== game?.withHandicap);
  const isOverruled = typing.book.scoresOf(side.team).entered?.points !== undefined;
  return (
    <tfoot>
      {pinsRow("Scratch", "scratch")}
      {hasHandicap && pinsRow("With handicap", "withHandicap")}
      <tr class="points-row">
        <th scope="row">
          {counted(side.points, "point")}
          {isOverruled && ", overruled"}
        </th>
        {[...whole.map((game) => game?.points), side.seriesPoints].map((points, at) => (
          <td key={at} class={points ? "won" : undefined}>
            {points ?? "–"}
          </td>
        ))}
      </tr>
    </tfoot>
  );
}

function gamesBegun(lines: readonly Line[]): number {
  return Math.max(...lines.map(({ boxes }) => boxes.findLastIndex(({ standing }) => !isGap(standing)) + 1));
}

// Games that lack the same bowlers share a sentence.
function gapsInWords({ league }: Typing, lines: readonly Line[]): string[] {
  const lacking = Array.from({ length: gamesBegun(lines) }, (_, game) => {
    const gaps = lines.flatMap(({ boxes }) => boxes[game] ?? []).filter(({ standing }) => isGap(standing));
    return listed(gaps.map(({ member }) => (member ? nameOf(league, member) : "the vacant place")));
  });
  return [...new Set(lacking)].filter(Boolean).map((names) => {
    const games = lacking.flatMap((each, game) => (each === names ? String(game + 1) : []));
    return `${games.length > 1 ? "Games" : "Game"} ${listed(games)} cannot count without ${names}.`;
  });
}
