// The Schedule tab: every week's matches with their lanes, or one team's season.

import { isOpen, type Pairing } from "../../../../domain/league/league.ts";
import type { League } from "../../../client/index.ts";
import { ADDRESSES } from "../../shared/addresses.ts";
import { Choice } from "../../shared/controls/form.tsx";
import { comingWeek, dateInWords, type ScheduledWeek } from "../../shared/weeks.ts";
import { LEAGUE_ADDRESSES } from "../addresses.ts";
import { NoSuchWeek, weekAndDate } from "./season.tsx";
import { TabFrame, type TabProps } from "./tab-frame.tsx";
import { Table, TeamLink } from "./table.tsx";

export function ScheduleTab(props: TabProps) {
  const { detail } = props;
  return (
    <TabFrame {...props} tab="Schedule" read={async ({ teams }) => teams[Number(detail) - 1]?.number}>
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
              onChoose={(chosen) => location.assign(LEAGUE_ADDRESSES.schedule(league.id, Number(chosen)))}
            />
            {team ? <TeamSchedule league={league} team={team} /> : <WholeSchedule league={league} />}
          </>
        )
      }
    </TabFrame>
  );
}

function WholeSchedule({ league }: { league: League }) {
  const coming = comingWeek(league);
  const weeks = league.schedule.map((week) => (
    <details key={week.number} open={week === coming}>
      <summary>
        {weekAndDate(week)}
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

// Lists who bowls on which lanes in one week.

export function LaneList({ league, matches }: { league: League; matches: readonly Pairing[] }) {
  const pairs = matches.map(({ lanes, teams }, index) => (
    <li key={index}>
      <b>{lanes.join("–")}</b>
      {teams.map((team) => (
        <TeamLink key={team} league={league} number={team} />
      ))}
      {teams.length === 1 && <i>Bye</i>}
    </li>
  ));
  return (
    <ul class="league-lanes" aria-label="Lanes and teams">
      {pairs}
    </ul>
  );
}
