// The Results tab: each match of one week, with every bowler's games and the points that they won.

import { Eye } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { givesBowlersHandicap } from "../../../../domain/league/averages.ts";
import type { LeagueRules } from "../../../../domain/league/league.ts";
import { rulesIn } from "../../../../domain/league/past.ts";
import type { League, LineGame, Match, MatchSide, Week } from "../../../client/index.ts";
import { counted } from "../../../words.ts";
import { ADDRESSES } from "../../shared/addresses.ts";
import { LinkButton } from "../../shared/controls/button.tsx";
import { weekQuery } from "../../shared/queries.ts";
import { dateInWords } from "../../shared/weeks.ts";
import { lanesInWords } from "../../shared/words.ts";
import { NoSuchWeek, WeekChoice, weekInAddress } from "./season.tsx";
import { type ReadShared, TabFrame, type TabProps } from "./tab-frame.tsx";
import {
  finishedGames,
  gameColumns,
  MemberLink,
  otherDayOf,
  ScoreCell,
  seriesOf,
  Table,
  type TeamGame,
  TeamLink,
} from "./table.tsx";

interface SideProps {
  readonly league: League;
  readonly week: Week;
  readonly side: MatchSide;
}

interface Row {
  readonly label: ComponentChildren;
  readonly games: readonly ComponentChildren[];
  readonly series?: number;
  readonly points?: number;
  readonly kind?: "summed" | "decisive";
}

export function ResultsTab(props: TabProps) {
  const { detail } = props;
  const read = async (league: League, readShared: ReadShared) => {
    const asked = await weekInAddress(readShared, league, detail);
    return asked && readShared(weekQuery(league.id, asked.number));
  };
  return (
    <TabFrame {...props} tab="Results" read={read}>
      {(league, week) =>
        week ? (
          <>
            <WeekChoice league={league} week={week.number} addressOf={ADDRESSES.leagueWeek} />
            {week.positionRound && <p class="banner">A position round: the standings say who meets whom.</p>}
            {week.matches.map((match, index) => (
              <MatchRecap key={index} league={league} week={week} match={match} />
            ))}
          </>
        ) : (
          <NoSuchWeek league={league} />
        )
      }
    </TabFrame>
  );
}

function MatchRecap({
  league,
  week,
  match: { lanes, teams, gameId },
}: Omit<SideProps, "side"> & { match: Match }) {
  return (
    <section class="card">
      <div class="spread">
        <h2>
          {teams.length === 1 ? "Bye" : "Match"}
          {lanes.length > 0 && ` on ${lanesInWords(lanes)}`}
        </h2>
        {gameId && (
          <LinkButton kind="button round" icon={Eye} address={ADDRESSES.watch(gameId)}>
            Ball by ball
          </LinkButton>
        )}
      </div>
      <div class="league-sides">
        {teams.map((side) => (
          <SideRecap key={side.team} league={league} week={week} side={side} />
        ))}
      </div>
    </section>
  );
}

function SideRecap({ league, week, side }: SideProps) {
  const rules = rulesIn(league, week.number);
  const { games, points } = rules;
  const bowlers = side.lines.flatMap((line) => rowsOfLine({ league, week, side }, line));
  const otherDay = otherDayOf(side, week);
  return (
    <div class="league-wide">
      <h3 class="spread">
        <TeamLink league={league} number={side.team} />
        {side.points + side.lost > 0 && <span>{counted(side.points, "point")}</span>}
      </h3>
      {otherDay && <p class="quiet">Bowled on {dateInWords(otherDay)}.</p>}
      {side.entered?.points !== undefined && <p class="quiet">The secretary set these points.</p>}
      {bowlers.length === 0 ? (
        <p class="quiet">No scores.</p>
      ) : (
        <Table<Row>
          rows={[...bowlers, ...rowsOfTeam(rules, side)]}
          classOf={({ kind }) => kind}
          columns={[
            { heading: "Bowler", cell: ({ label }) => label, kind: "label" },
            ...gameColumns<Row>(games, (row, game) => row.games[game]),
            { heading: "Total", cell: ({ series }) => series, kind: "chief" },
            points.bowlerGame + points.bowlerSeries > 0 && { heading: "Pts", cell: (row) => row.points },
          ]}
        />
      )}
    </div>
  );
}

// Returns a row for each member who bowled on the line, since a substitute may take over in mid-series. The
// line's points go in the first row.
function rowsOfLine({ league, week, side }: SideProps, { games, points }: MatchSide["lines"][number]): Row[] {
  const scored = games.filter(({ total }) => total !== undefined);
  const firsts = scored.filter((game) => game === scored.find(({ member }) => member === game.member));
  return firsts.map((first, index) => {
    const own = games.map((game) => (game.member === first.member ? game : undefined));
    // A newcomer's average starts to count only after their last fixed score, which can come in mid-series.
    const provisional = own.find((game) => game?.provisional)?.provisional;
    return {
      label: <Bowler league={league} week={week} side={side} game={{ ...first, provisional }} />,
      games: own.map((game, number) => <ScoreCell key={number} game={game} />),
      series: seriesOf(own.map((game) => game?.total)),
      points: index === 0 ? points : undefined,
    };
  });
}

function Bowler({ league, week, side, game }: SideProps & { game: LineGame }) {
  const { member, average, handicap, entering, provisional } = game;
  const roster = week.rosters.find(({ team }) => team === side.team)?.members ?? [];
  const notes = [
    member !== undefined && !roster.includes(member) && "sub",
    `${(entering && "entering ") || (provisional && "provisional ") || ""}avg\u00a0${average}`,
    (givesBowlersHandicap(rulesIn(league, week.number)) || handicap !== 0) && `hcp\u00a0${handicap}`,
  ];
  return (
    <>
      {member === undefined ? "Vacancy" : <MemberLink league={league} number={member} />}
      <small> {notes.filter(Boolean).join(" · ")}</small>
    </>
  );
}

function rowsOfTeam(rules: LeagueRules, side: MatchSide): Row[] {
  const games = finishedGames(side);
  const rowOf = (label: string, kind: Row["kind"], pinsIn: (game: TeamGame) => number): Row => ({
    label,
    kind,
    games: games.map((game) =>
      game?.forfeit ? kind === "decisive" && <small>forfeit</small> : game && pinsIn(game),
    ),
    series: seriesOf(games.map((game) => game && pinsIn(game))),
  });
  const parts = [
    rowOf("Scratch", "summed", ({ scratch }) => scratch),
    rowOf("Handicap", "summed", ({ scratch, withHandicap }) => withHandicap - scratch),
  ];
  return [
    ...(rules.handicap || parts[1]?.series ? parts : []),
    rowOf("Team", "decisive", ({ withHandicap }) => withHandicap),
    {
      label: "Team's points",
      kind: "summed",
      games: games.map((game) => game?.points),
      series: side.seriesPoints,
    },
  ];
}
