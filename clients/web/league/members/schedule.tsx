// The schedule with its lanes: every match, or one team's season.

import type { League } from "../../../client/index.ts";
import { ADDRESSES } from "../../shared/addresses.ts";
import { Choice } from "../../shared/controls/form.tsx";
import type { ScheduledWeek } from "../../shared/weeks.ts";
import { LaneList } from "./lanes.tsx";
import { TeamLink } from "./names.tsx";
import { comingWeek, dateInWords, isOpen, weekInWords } from "./season.ts";
import { Table } from "./table.tsx";
import { LeagueView, type ViewProps } from "./view.tsx";
import { NoSuchWeek } from "./week-choice.tsx";

export function ScheduleView({ reader, detail }: ViewProps) {
  return (
    <LeagueView reader={reader} tab="Schedule" read={async ({ teams }) => teams[Number(detail) - 1]?.number}>
      {(league, team) =>
        league.schedule.length === 0 ? (
          <NoSuchWeek league={league} />
        ) : (
          <>
            <Choice
              label="Team"
              name="team"
              value={team ?? 0}
              options={[[0, "All teams"], ...league.teams.map(({ number, name }) => [number, name] as const)]}
              onChoose={(chosen) => location.assign(ADDRESSES.leagueSchedule(league.id, Number(chosen)))}
            />
            {team ? <TeamSchedule league={league} team={team} /> : <WholeSchedule league={league} />}
          </>
        )
      }
    </LeagueView>
  );
}

function WholeSchedule({ league }: { league: League }) {
  const coming = comingWeek(league);
  const weeks = league.schedule.map((week) => (
    <details key={week.number} open={week === coming}>
      <summary>
        {weekInWords(week)}
        {week.positionRound && " · Position round"}
      </summary>
      <LaneList league={league} matches={week.matches} />
      <a href={ADDRESSES.leagueWeek(league.id, week.number)}>
        {isOpen(week) ? "Its lanes, as the standings are now" : `Results of week ${week.number}`}
      </a>
    </details>
  ));
  return <section class="card league-weeks">{weeks}</section>;
}

function TeamSchedule({ league, team }: { league: League; team: number }) {
  const coming = comingWeek(league);
  const matchIn = ({ matches }: ScheduledWeek) => matches.find(({ teams }) => teams.includes(team));
  const opponentIn = (week: ScheduledWeek) => {
    const opponent = matchIn(week)?.teams.find((other) => other !== team);
    if (opponent) return <TeamLink league={league} number={opponent} />;
    if (isOpen(week)) return <a href={ADDRESSES.leagueWeek(league.id, week.number)}>Position round</a>;
    return matchIn(week) ? "Bye" : "No match";
  };
  const lanesIn = (week: ScheduledWeek) => matchIn(week)?.lanes.join("–");
  return (
    <section class="card">
      {coming && (
        <p class="banner">
          Next, on {dateInWords(coming.date)}: {opponentIn(coming)}
          {lanesIn(coming) && `, lanes ${lanesIn(coming)}`}
        </p>
      )}
      <Table
        rows={league.schedule}
        classOf={(week) => (week === coming ? "coming" : undefined)}
        columns={[
          {
            heading: "Week",
            cell: ({ number }) => <a href={ADDRESSES.leagueWeek(league.id, number)}>{number}</a>,
          },
          { heading: "Date", cell: ({ date }) => dateInWords(date) },
          { heading: "Against", cell: opponentIn, kind: "label" },
          { heading: "Lanes", cell: lanesIn, kind: "chief" },
        ]}
      />
    </section>
  );
}
