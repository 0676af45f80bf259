// Shows how a change of scores moves points, places, averages and handicaps. The change is the unsaved one, or
// else the last that was saved.

import { useMemo } from "preact/hooks";
import {
  type BeforeAndAfter,
  type Effects,
  effectsOf,
  leagueResumedFrom,
} from "../../../../domain/league/effects.ts";
import type { TeamScores } from "../../../../domain/league/scores.ts";
import { pairingsOf, type ScoresOf } from "../../../../domain/league/season.ts";
import type { Standings, Week } from "../../../client/index.ts";
import { Pending, type Query, useQuery } from "../../shared/cache.tsx";
import { leagueKey } from "../../shared/queries.ts";
import { listed } from "../../shared/words.ts";
import { teamName } from "../names.ts";
import { sidesOf } from "./scorebook.ts";
import { bowlerName, type WeekEntry } from "./week-entry.ts";

/** What the season has besides the week that is being entered. */
interface RestOfSeason {
  /** The standings before that week. */
  readonly earlier: Standings;
  /** The weeks after it, up to the last that has a score. */
  readonly later: readonly Week[];
}

export function ChangeEffects({ entry }: { entry: WeekEntry }) {
  const { league, book } = entry;
  const unsaved = book.unsaved();
  const replaced = unsaved.length > 0 ? new Map<number, TeamScores>() : book.beforeLastChange();
  const names = listed([...unsaved, ...replaced.keys()].map((team) => teamName(league, team)));
  const asked = useQuery(restOfSeasonQuery(entry));
  const effects = useMemo(() => asked.answer && effectsOn(entry, asked.answer, replaced), [asked.answer]);
  const { points = [], places = [], ratings = [] } = effects ?? {};
  const inWords = <Value,>({ before, after }: BeforeAndAfter<Value>, part: (value: Value) => number): string =>
    part(before) === part(after) ? String(part(after)) : `${part(before)} → ${part(after)}`;
  return (
    <div class="stack effects">
      <p class="quiet">{unsaved.length > 0 ? `If you save ${names}:` : `Since the last change to ${names}:`}</p>
      <Pending on={asked} />
      {asked.answer && points.length + places.length + ratings.length === 0 && (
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

// The earlier weeks come as one set of standings, so correcting last week's scores takes few requests. The read also
// brings the scorebook's own week up to date.
function restOfSeasonQuery({ league, book }: WeekEntry): Query<RestOfSeason> {
  const { number } = book.week;
  const read: Query<RestOfSeason>["read"] = async ({ leagues }) => {
    const [earlier, { week: last = 0 }, fresh] = await Promise.all([
      leagues.getStandings(league.id, { to: number - 1 }),
      leagues.getStandings(league.id),
      leagues.getWeek(league.id, number),
    ]);
    book.receive(fresh);
    const later: Week[] = [];
    for (const week of league.schedule.filter((each) => each.number > number && each.number <= last))
      later.push(await leagues.getWeek(league.id, week.number));
    return { earlier, later };
  };
  return { key: [...leagueKey(league.id), "rest-of-season", number], read };
}

/**
 * Returns what moves between two versions of the season. The "after" version has the scores that are in the
 * grid. The "before" version has the saved scores, except that a team in `replaced` has those scores for this
 * week.
 */
function effectsOn(
  { league, book }: WeekEntry,
  { earlier, later }: RestOfSeason,
  replaced: ReadonlyMap<number, TeamScores>,
): Effects {
  const { number } = book.week;
  const weeks = [book.week, ...later];
  const sides = new Map(weeks.map((week) => [week.number, sidesOf(week)]));
  const saved: ScoresOf = (week, team) => sides.get(week)?.find((side) => side.team === team);
  return effectsOf(
    leagueResumedFrom(
      league,
      earlier,
      weeks.map((week) => ({ ...week, matches: pairingsOf(week) })),
    ),
    (week, team) => (week === number && replaced.get(team)) || saved(week, team),
    (week, team) => (week === number ? book.scoresOf(team) : saved(week, team)),
  );
}
