// A member's own record: their figures, and each night that they had a score.

import { givesBowlersHandicap } from "../../../../domain/league/averages.ts";
import type { League, MemberRecord } from "../../../client/index.ts";
import { counted } from "../../../words.ts";
import { ADDRESSES } from "../../shared/addresses.ts";
import { type Figure, FigureCards } from "../../shared/controls/figures.tsx";
import { TeamLink, teamName } from "./names.tsx";
import { Score, seriesOf } from "./score.tsx";
import { dateInWords } from "./season.ts";
import { gameColumns, Table } from "./table.tsx";
import { LeagueView, type ViewProps } from "./view.tsx";

type Night = MemberRecord["nights"][number];

interface RecordProps {
  readonly league: League;
  readonly record: MemberRecord;
}

export function MemberView({ reader, detail }: ViewProps) {
  const read = async ({ members }: League) => members[Number(detail) - 1] && reader.member(Number(detail));
  return (
    <LeagueView reader={reader} tab="Bowlers" read={read}>
      {(league, record) =>
        record ? <OwnRecord league={league} record={record} /> : <p>The league has no such bowler.</p>
      }
    </LeagueView>
  );
}

function OwnRecord({ league, record }: RecordProps) {
  const carried = league.members[record.member - 1]?.carriedIn;
  return (
    <>
      <div>
        <h2 dir="auto">{record.name}</h2>
        {record.team ? <TeamLink league={league} number={record.team} /> : <p class="quiet">Substitute</p>}
      </div>
      <FigureCards figures={figuresOf(league, record)} />
      <section class="card">
        <h2>Week by week</h2>
        {record.nights.length > 0 ? (
          <Nights league={league} record={record} />
        ) : (
          <p class="quiet">No scores yet.</p>
        )}
        {carried && (
          <p class="quiet">
            The figures include {counted(carried.pins, "pin")} in {counted(carried.games, "game")} from before.
          </p>
        )}
      </section>
    </>
  );
}

function figuresOf({ rules, members }: League, record: MemberRecord): Figure[] {
  const { average, handicap, unrated, pins, games } = record;
  const hasHandicap = givesBowlersHandicap(rules);
  const beside = (high?: number) => (hasHandicap && high !== undefined ? `best with handicap ${high}` : "");
  const nextHandicap: Figure = ["Handicap", unrated ? undefined : handicap, "for the next week"];
  // Until there are enough games, the average is not the pins over the games.
  const entered = members[record.member - 1]?.enteringAverage;
  const entering = entered !== undefined && games < rules.enteringAverageGames ? "as entered; " : "";
  return [
    [
      "Average",
      unrated ? undefined : average,
      `${entering}${counted(pins, "pin")} in ${counted(games, "game")}`,
    ],
    ...(hasHandicap ? [nextHandicap] : []),
    ["High game", record.highGame, beside(record.highGameWithHandicap)],
    ["High series", record.highSeries, beside(record.highSeriesWithHandicap)],
  ];
}

function Nights({ league, record }: RecordProps) {
  const weekOf = ({ week, date, team }: Night) => (
    <>
      <a href={ADDRESSES.leagueWeek(league.id, week)}>Week {week}</a>
      <small>
        {" "}
        {dateInWords(date)}
        {team !== record.team && ` for ${teamName(league, team)}`}
      </small>
    </>
  );
  return (
    <div class="league-wide">
      <Table<Night>
        rows={record.nights.toReversed()}
        columns={[
          { heading: "Week", cell: weekOf, kind: "label" },
          { heading: "Avg", cell: ({ games }) => games[0]?.average },
          givesBowlersHandicap(league.rules) && { heading: "Hcp", cell: ({ games }) => games[0]?.handicap },
          ...gameColumns<Night>(league.rules.games, ({ games }, index) => (
            <Score game={games.find(({ game }) => game === index + 1)} />
          )),
          {
            heading: "Total",
            cell: ({ games }) => seriesOf(games.map(({ total, blind }) => (blind ? undefined : total))),
            kind: "chief",
          },
        ]}
      />
    </div>
  );
}
