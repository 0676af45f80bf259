// Shows which scores a change touches, and how it moves points, places, averages and handicaps. The change is the
// unsaved one, or else the last that was saved.

import { useMemo } from "preact/hooks";
import { type BeforeAndAfter, effectsOf } from "../../../../domain/league/effects.ts";
import type { TeamScores } from "../../../../domain/league/scores.ts";
import type { ScoresOf } from "../../../../domain/league/season.ts";
import { listed } from "../../shared/words.ts";
import { teamName } from "../names.ts";
import { changesInWords } from "./changes.ts";
import type { SeasonScores } from "./season-scores.ts";
import { bowlerName, type WeekEntry } from "./week-entry.ts";

export function ChangeEffects({ entry, season }: { entry: WeekEntry; season: SeasonScores }) {
  const { league, book } = entry;
  const unsaved = book.unsaved();
  const replaced = unsaved.length > 0 ? new Map<number, TeamScores>() : book.beforeLastChange();
  const teams = [...unsaved, ...replaced.keys()];
  const names = listed(teams.map((team) => teamName(league, team)));
  const before = (team: number) => replaced.get(team) ?? book.sideOf(team);
  const changes = teams.flatMap((team) => {
    const card = book.cardOf(team);
    return changesInWords({ ...card, entered: before(team)?.entered, bowled: before(team)?.bowled }, card);
  });
  const withWeek =
    (scoresOf: (team: number) => TeamScores | undefined): ScoresOf =>
    (week, team) =>
      week === book.week.number ? scoresOf(team) : season.scoresOf(week, team);
  const { points, places, ratings } = useMemo(
    () =>
      effectsOf(
        league,
        withWeek(before),
        withWeek((team) => book.scoresOf(team)),
      ),
    [league, season, book.week, JSON.stringify(book.edits)],
  );
  const inWords = <Value,>({ before, after }: BeforeAndAfter<Value>, part: (value: Value) => number): string =>
    part(before) === part(after) ? String(part(after)) : `${part(before)} → ${part(after)}`;
  return (
    <div class="stack effects">
      <p class="quiet">{unsaved.length > 0 ? `If you save ${names}:` : `Since the last change to ${names}:`}</p>
      <ul class="changed-scores">
        {changes.map((change, at) => (
          <li key={at}>{change}</li>
        ))}
      </ul>
      {points.length + places.length + ratings.length === 0 && (
        <p>No points, places, averages or handicaps move.</p>
      )}
      <EffectsTable
        headings={["Points", "Week", "Won"]}
        rows={points.map((each) => [teamName(league, each.team), each.week, inWords(each, Number)])}
      />
      <EffectsTable
        headings={["Standings", "Place", "Won"]}
        rows={places.map((each) => [
          teamName(league, each.team),
          inWords(each, ({ place }) => place),
          inWords(each, ({ won }) => won),
        ])}
      />
      <EffectsTable
        headings={["Bowlers", "Week", "Average", "Handicap"]}
        rows={ratings.map((each) => [
          bowlerName(league, each.member),
          each.week ?? "next",
          inWords(each, ({ average }) => average),
          inWords(each, ({ handicap }) => handicap),
        ])}
      />
    </div>
  );
}

function EffectsTable({
  headings,
  rows,
}: {
  headings: readonly string[];
  rows: readonly (string | number)[][];
}) {
  if (rows.length === 0) return null;
  return (
    <table>
      <thead>
        <tr>
          {headings.map((heading) => (
            <th key={heading} scope="col">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((cells) => (
          <tr key={cells.join()}>
            {cells.map((cell, column) => (
              <td key={column}>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
