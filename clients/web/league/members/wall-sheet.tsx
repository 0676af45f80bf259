// The weekly sheet that hangs on an alley's wall, as the league stood after any one week.

import type { League, MatchSide, Standings, Week } from "../../../client/index.ts";
import { ADDRESSES, linkTo } from "../../shared/addresses.ts";
import { Button } from "../../shared/controls/button.tsx";
import { QrCode } from "../../shared/links.tsx";
import type { ScheduledWeek } from "../../shared/weeks.ts";
import { Rosters } from "./bowlers.tsx";
import { HighScores } from "./highs.tsx";
import { LaneList } from "./lanes.tsx";
import { TeamLink } from "./names.tsx";
import { usePageFit } from "./page-fit.ts";
import type { LeagueReader } from "./reader.ts";
import { seriesOf, type TeamGame, wholeGames } from "./score.tsx";
import { isOpen, partsOf, weekAsked, weekInWords } from "./season.ts";
import { standingColumns, type TeamStanding } from "./standings.tsx";
import { gameColumns, Table } from "./table.tsx";
import { LeagueView, type ViewProps } from "./view.tsx";
import { NoSuchWeek, WeekChoice } from "./week-choice.tsx";

interface Sheet {
  readonly league: League;
  readonly week: Week;
  readonly season: Standings;
  /** After a split, the teams are placed by the weeks since. */
  readonly part?: Standings & { readonly from: number };
  readonly next?: ScheduledWeek;
}

interface Result {
  readonly side: MatchSide;
  /** Only a match's first team has them. */
  readonly lanes?: string;
  readonly isBye: boolean;
}

export function WallSheetView({ reader, detail }: ViewProps) {
  return (
    <LeagueView reader={reader} tab="Sheet" read={(league) => readSheet(reader, league, detail)}>
      {(league, sheet) =>
        sheet ? (
          <>
            <div class="league-choice">
              <WeekChoice league={league} week={sheet.week.number} addressOf={ADDRESSES.leagueSheet} />
              <Button kind="button primary" onPress={() => print()}>
                Print
              </Button>
            </div>
            <WallSheet sheet={sheet} />
          </>
        ) : (
          <NoSuchWeek league={league} />
        )
      }
    </LeagueView>
  );
}

async function readSheet(reader: LeagueReader, league: League, asked: string): Promise<Sheet | undefined> {
  const to = (await weekAsked(reader, league, asked))?.number;
  if (to === undefined) return undefined;
  const from = partsOf(league).findLast(({ from = 1 }) => from <= to)?.from;
  const following = league.schedule.find(({ number }) => number > to);
  const [week, season, part, next] = await Promise.all([
    reader.week(to),
    reader.standings({ to }),
    from === undefined
      ? undefined
      : reader.standings({ from, to }).then((standings) => ({ ...standings, from })),
    following && isOpen(following) ? reader.week(following.number).then(asScheduled) : following,
  ]);
  return { league, week, season, part, next };
}

function asScheduled(week: Week): ScheduledWeek {
  const matches = week.matches.map(({ lanes, teams }) => ({ lanes, teams: teams.map(({ team }) => team) }));
  return { ...week, matches };
}

function WallSheet({ sheet }: { sheet: Sheet }) {
  const { league, week, season, next } = sheet;
  const paper = usePageFit(sheet);
  return (
    <div class="wall-preview">
      <article ref={paper} class="wall-sheet" style={{ "--games": league.rules.games }}>
        <header class="wall-title">
          <h2 dir="auto">{league.name}</h2>
          <p>{weekInWords(week)}</p>
        </header>
        <div class="wall-teams">
          <Places sheet={sheet} />
          <Results league={league} week={week} />
          {next && (
            <section class="wall-next">
              <h3>Next lanes</h3>
              <p>
                {weekInWords(next)}
                {next.positionRound && " · Position round"}
              </p>
              <LaneList league={league} matches={next.matches} />
            </section>
          )}
        </div>
        <section class="wall-highs">
          <h3>Season highs</h3>
          <HighScores league={league} standings={season} places={3} />
          <figure>
            <QrCode text={linkTo(ADDRESSES.league(league.id))} label="QR code: the league's link" />
            <figcaption>Scan for every score</figcaption>
          </figure>
        </section>
        <section>
          <h3>Bowlers</h3>
          <Rosters league={league} members={season.members} />
        </section>
      </article>
    </div>
  );
}

function Places({ sheet: { league, season, part } }: { sheet: Sheet }) {
  const inSeason = new Map(season.teams.map(({ team, won, lost }) => [team, `${won}–${lost}`]));
  return (
    <section class="wall-places">
      <h3>{part ? `Standings from week ${part.from}` : "Standings"}</h3>
      <Table<TeamStanding>
        rows={(part ?? season).teams}
        columns={[
          ...standingColumns(league),
          part && { heading: "Season", cell: ({ team }) => inSeason.get(team) },
        ]}
      />
    </section>
  );
}

function Results({ league, week }: { league: League; week: Week }) {
  const results = week.matches.flatMap(({ lanes, teams }) =>
    teams.map(
      (side, index): Result => ({ side, lanes: index ? undefined : lanes.join("–"), isBye: !teams[1] }),
    ),
  );
  const teamOf = ({ side, isBye }: Result) => (
    <span>
      {isBye && <i>Bye: </i>}
      <TeamLink league={league} number={side.team} />
    </span>
  );
  return (
    <section class="wall-results">
      <h3>
        Results{league.rules.handicap && " with handicap"} <small>bold took points</small>
      </h3>
      <Table<Result>
        rows={results}
        classOf={({ lanes }) => (lanes === undefined ? "opponent" : undefined)}
        columns={[
          { heading: "Lanes", cell: ({ lanes }) => lanes },
          { heading: "Team", cell: teamOf, kind: "label" },
          ...gameColumns<Result>(league.rules.games, ({ side }, game) => teamScore(wholeGames(side)[game])),
          {
            heading: "Total",
            cell: ({ side }) => seriesOf(wholeGames(side).map((game) => game?.withHandicap)),
          },
          { heading: "Won", cell: ({ side }) => side.points + side.lost > 0 && side.points, kind: "chief" },
        ]}
      />
    </section>
  );
}

function teamScore(game?: TeamGame) {
  if (game?.forfeit) return <i>forfeit</i>;
  return game?.points ? <b>{game.withHandicap}</b> : game?.withHandicap;
}
