// One team in the grid: its lines, its totals and points, and whether it is saved.

import { useMemo } from "preact/hooks";
import type { LeagueRules } from "../../../../domain/league/league.ts";
import { type LineGame, rateGame } from "../../../../domain/league/match.ts";
import type { Conflict, Settlement, SpotValue } from "../../../../domain/league/merging.ts";
import { rulesIn } from "../../../../domain/league/past.ts";
import { isGap } from "../../../../domain/league/scores.ts";
import { counted } from "../../../words.ts";
import { Failure } from "../../shared/controls/attempt.tsx";
import { Button } from "../../shared/controls/button.tsx";
import { today } from "../../shared/weeks.ts";
import { listed } from "../../shared/words.ts";
import { teamName } from "../names.ts";
import { BowledOnNote } from "./bowled-on.tsx";
import { type CardLine, linesOf } from "./card.ts";
import { spotInWords, valueInWords } from "./changes.ts";
import type { Grid } from "./keys.tsx";
import { ScoreBox } from "./score-box.tsx";
import type { SaveState } from "./scorebook.ts";
import type { LiveSide } from "./season-scores.ts";
import { bowlerName, cardInWords, problemWith, saveTeams, type WeekEntry } from "./week-entry.ts";

const STATES: Readonly<Record<SaveState, string>> = {
  saved: "Saved",
  typed: "Not saved",
  saving: "Saving…",
  waiting: "Not saved: no answer",
  disputed: "Not saved",
};

interface TeamProps extends LiveSide {
  readonly grid: Grid;
}

/**
 * Renders again only when something about this team has changed, because a keystroke affects one match among
 * many.
 */
export function TeamCard({ grid, side, formOf }: TeamProps) {
  const { league, book } = grid;
  const { team } = side;
  const state = book.stateOf(team);
  const problem = useMemo(() => problemWith(grid, team), [grid, side, state]);
  const refusal = book.refusals.get(team);
  const shown = JSON.stringify([
    book.sideOf(team),
    book.edits[team],
    book.matchOf(team)?.lineups,
    book.week.date,
    today(),
  ]);
  return useMemo(() => {
    const lines = linesOf(grid.book.cardOf(team));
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
              off={!!problem}
              onPress={() => saveTeams(grid, [team])}
            >
              Save
            </Button>
          )}
          <Button
            label={`More for ${name}`}
            onPress={() => grid.openDialog({ team, place: 0, game: 0, about: "team" })}
          >
            More
          </Button>
        </div>
        <TeamTable grid={grid} side={side} formOf={formOf} lines={lines} />
        <BowledOnNote grid={grid} team={team} />
        {gapsInWords(grid, lines).map((gap) => (
          <p key={gap} class="gap-note">
            {gap}
          </p>
        ))}
        <Failure of={problem ? new Error(problem) : refusal} />
        {state === "disputed" && <Dispute entry={grid} team={team} />}
      </section>
    );
  }, [grid, side, shown, state, problem, refusal]);
}

function TeamTable({ grid, side, formOf, lines }: TeamProps & { lines: readonly CardLine[] }) {
  const games = Array.from({ length: rulesOf(grid).games }, (_, game) => game);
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
            <LineRow key={place} grid={grid} side={side} formOf={formOf} lines={lines} place={place} />
          ))}
        </tbody>
        <Totals grid={grid} side={side} games={games} />
      </table>
    </div>
  );
}

function LineRow({
  grid,
  side,
  formOf,
  lines,
  place,
}: TeamProps & { lines: readonly CardLine[]; place: number }) {
  const { league } = grid;
  const { boxes = [], ...line } = lines[place] ?? {};
  const { games = [], points = 0 } = side.lines[place] ?? {};
  const own = games.find(({ member, total }) => member === lines[place]?.member && total !== undefined);
  const rules = rulesOf(grid);
  const isBlind = boxes.every(
    ({ standing, expectsBlind }) => standing.blind || (expectsBlind && isGap(standing)),
  );
  const blind = isBlind ? { blind: true, member: lines[place]?.member } : {};
  const rating = own ?? rateGame(rules, line, blind, formOf);
  const { member, average, handicap } = rating;
  const conflicts = grid.book.conflictsOf(side.team);
  const name = bowlerName(league, member);
  const position = { team: side.team, place, game: 0 };
  const isOverruled = lines[place]?.average !== undefined || lines[place]?.handicap !== undefined;
  return (
    <tr>
      <th scope="row">
        <button
          type="button"
          tabIndex={-1}
          title={name}
          onClick={() => grid.openDialog({ ...position, about: "bowler" })}
        >
          {name}
        </button>
        <button
          type="button"
          tabIndex={-1}
          class="rating"
          onClick={() => grid.openDialog({ ...position, about: "line" })}
        >
          avg {average}
          {(handicap !== 0 || rules.handicap?.basis !== undefined) && ` · hcp ${handicap}`}
          {isOverruled && <b> overruled</b>}
        </button>
        <RatingNote rated={[rating, ...games.filter((game) => game.member === member)]} isBlind={isBlind} />
      </th>
      {boxes.map((box, game) => (
        <ScoreBox
          key={game}
          grid={grid}
          position={{ ...position, game }}
          box={box}
          lineMember={member}
          rated={games[game]?.total === undefined && isBlind ? rating : games[game]}
          isDisputed={conflicts.some((each) => each.place === place && each.game === game)}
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

// Needs the bowler's games, as a newcomer's fixed score can end in mid-series and leave a provisional average.
function RatingNote({ rated, isBlind }: { rated: readonly LineGame[]; isBlind: boolean }) {
  if (rated.some(({ provisional }) => provisional))
    return (
      <small class="rating-note" title="No average yet, so it comes from tonight's games and changes with each">
        {isBlind ? "blind · no average yet" : "provisional"}
      </small>
    );
  const notes = [isBlind && "blind", rated[0]?.entering && "entering average"].filter(Boolean);
  return notes.length > 0 ? <small class="rating-note">{notes.join(" · ")}</small> : null;
}

function Totals({ grid, side, games }: Omit<TeamProps, "formOf"> & { games: readonly number[] }) {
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
  const hasHandicap = rulesOf(grid).handicap || whole.some((game) => game?.scratch !== game?.withHandicap);
  const isOverruled = grid.book.scoresOf(side.team).entered?.points !== undefined;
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

function rulesOf({ league, book }: Grid): LeagueRules {
  return rulesIn(league, book.week.number);
}

function gamesBegun(lines: readonly CardLine[]): number {
  return Math.max(...lines.map(({ boxes }) => boxes.findLastIndex(({ standing }) => !isGap(standing)) + 1));
}

// Says which games cannot count yet, and for lack of whom. Games that lack the same bowlers share a sentence.
function gapsInWords({ league }: Grid, lines: readonly CardLine[]): string[] {
  const lacking = Array.from({ length: gamesBegun(lines) }, (_, game) => {
    const gaps = lines.flatMap(({ boxes }) => boxes[game] ?? []).filter(({ standing }) => isGap(standing));
    return listed(gaps.map(({ member }) => (member ? bowlerName(league, member) : "the vacant place")));
  });
  return [...new Set(lacking)].filter(Boolean).map((names) => {
    const games = lacking.flatMap((each, game) => (each === names ? String(game + 1) : []));
    return `${games.length > 1 ? "Games" : "Game"} ${listed(games)} cannot count without ${names}.`;
  });
}

// Asks about each box that somebody else changed too, and saves the team once the last one is answered.
function Dispute({ entry, team }: { entry: WeekEntry; team: number }) {
  const { book } = entry;
  const card = book.cardOf(team);
  const settle = (settlement: Settlement) => {
    book.settle(team, settlement);
    if (book.stateOf(team) === "typed") saveTeams(entry, [team]);
  };
  return (
    <div class="score-dispute">
      <p role="alert">
        Somebody else saved this team too. Which is right? Your other changes and theirs are all kept.
      </p>
      {questionsOf(book.conflictsOf(team)).map(({ mine, theirs, ...spot }) => (
        <fieldset key={JSON.stringify(spot)}>
          <legend>
            {spotInWords(card, spot)}
            {spot.about === "member" && ": the bowler was changed. Whose scores are these?"}
          </legend>
          <Button onPress={() => settle({ ...spot, keep: "mine" })}>
            Yours{answerInWords(entry, team, { ...spot, keep: "mine" }, mine)}
          </Button>
          <Button onPress={() => settle({ ...spot, keep: "theirs" })}>
            Theirs{answerInWords(entry, team, { ...spot, keep: "theirs" }, theirs)}
          </Button>
        </fieldset>
      ))}
    </div>
  );
}

// The answer about a line's bowler settles the whole line, so its boxes are not asked about one by one.
function questionsOf(conflicts: readonly Conflict[]): Conflict[] {
  const lines = conflicts.filter(({ about }) => about === "member").map(({ place }) => place);
  return conflicts.filter(({ about, place }) => about === "member" || !lines.includes(place));
}

/** Such as ": 120" for a box. For a bowler it is the whole line that would be saved, such as " (Ann: 111 108)". */
function answerInWords({ book }: WeekEntry, team: number, answer: Settlement, value: SpotValue): string {
  const card = book.cardOf(team);
  if (answer.about !== "member") return `: ${valueInWords(card, answer, value)}`;
  return ` (${cardInWords(card, book.scoresIfSettled(team, answer))[answer.place ?? 0]})`;
}
