// Shows what a change does to the season: one that is still to be saved, or else the last that was.

import { type Effects, effectsOf, resumedFrom, type Shift } from "../../../../domain/league/effects.ts";
import type { TeamScores } from "../../../../domain/league/scores.ts";
import { pairingsOf, type ScoresOf } from "../../../../domain/league/season.ts";
import type { PinfallClient, Week } from "../../../client/index.ts";
import { Pending } from "../../shared/cache.tsx";
import { useDevice } from "../../shared/device.ts";
import { usePolled } from "../../shared/old-polling.ts";
import { listed } from "../../shared/words.ts";
import { type Entry, nameOf, teamName } from "./entry.ts";
import { sidesOf } from "./scorebook.ts";

export function ChangeEffects({ entry }: { entry: Entry }) {
  const { league, book } = entry;
  const { client } = useDevice();
  const unsaved = book.unsaved();
  const replaced = unsaved.length > 0 ? new Map<number, TeamScores>() : book.before();
  const names = listed([...unsaved, ...replaced.keys()].map((team) => teamName(league, team)));
  const asked = usePolled(() => effectsOn(client, entry, replaced));
  const { points = [], places = [], ratings = [] } = asked.answer ?? {};
  const inWords = <Value,>({ before, after }: Shift<Value>, part: (value: Value) => number): string =>
    part(before) === part(after) ? String(part(after)) : `${part(before)} → ${part(after)}`;
  return (
    <div class="stack effects">
      <p class="quiet">{unsaved.length > 0 ? `If you save ${names}:` : `Since the last change to ${names}:`}</p>
      <Pending on={asked} />
      {asked.answer && points.length + places.length + ratings.length === 0 && (
        <p>No points, places, averages or handicaps move.</p>
      )}
      <Shifts
        headings={["Points", "Week", "Won"]}
        rows={points.map((each) => [teamName(league, each.team), each.week, inWords(each, Number)])}
      />
      <Shifts
        headings={["Standings", "Place", "Won"]}
        rows={places.map((each) => [
          teamName(league, each.team),
          inWords(each, ({ place }) => place),
          inWords(each, ({ won }) => won),
        ])}
      />
      <Shifts
        headings={["Bowlers", "Week", "Average", "Handicap"]}
        rows={ratings.map((each) => [
          nameOf(league, each.member),
          each.week ?? "next",
          inWords(each, ({ average }) => average),
          inWords(each, ({ handicap }) => handicap),
        ])}
      />
    </div>
  );
}

function Shifts({ headings, rows }: { headings: readonly string[]; rows: readonly (string | number)[][] }) {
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

// Earlier weeks come as one set of standings, so a correction of last week's scores takes few requests.
async function effectsOn(
  { leagues }: PinfallClient,
  { league, book }: Entry,
  replaced: ReadonlyMap<number, TeamScores>,
): Promise<Effects> {
  const { number } = book.week;
  const [earlier, { week: last = 0 }, fresh] = await Promise.all([
    leagues.getStandings(league.id, { to: number - 1 }),
    leagues.getStandings(league.id),
    leagues.getWeek(league.id, number),
  ]);
  book.take(fresh);
  const weeks: Week[] = [book.week];
  for (const later of league.schedule.filter((week) => week.number > number && week.number <= last))
    weeks.push(await leagues.getWeek(league.id, later.number));
  const sides = new Map(weeks.map((week) => [week.number, sidesOf(week)]));
  const saved: ScoresOf = (week, team) => sides.get(week)?.find((side) => side.team === team);
  return effectsOf(
    resumedFrom(
      league,
      earlier,
      weeks.map((week) => ({ ...week, matches: pairingsOf(week) })),
    ),
    (week, team) => (week === number && replaced.get(team)) || saved(week, team),
    (week, team) => (week === number ? book.scoresOf(team) : saved(week, team)),
  );
}
