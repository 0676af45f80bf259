// The Sheet tab: the weekly sheet for the alley's wall, as the league stood after any one week.

import { Printer } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { isOpen, type LeagueRules, type ScheduledWeek } from "../../../../domain/league/league.ts";
import { rulesIn } from "../../../../domain/league/past.ts";
import { pairingsOf } from "../../../../domain/league/season.ts";
import type { League, LineGame, MatchSide, Standings, Week } from "../../../client/index.ts";
import { ADDRESSES, showAddress } from "../../shared/addresses.ts";
import { Button } from "../../shared/controls/button.tsx";
import { NoAddress, QrCode } from "../../shared/links.tsx";
import { useCode } from "../../shared/on-demand.tsx";
import { useSharedOrigin } from "../../shared/origin.ts";
import { standingsQuery, weekQuery } from "../../shared/queries.ts";
import { titleUnlessUsual } from "../../shared/scoring-title.ts";
import { dateInWords } from "../../shared/weeks.ts";
import { listed } from "../../shared/words.ts";
import { LEAGUE_ADDRESSES } from "../addresses.ts";
import { useUnsavedScores } from "../score-entry/unsaved.tsx";
import { type MemberStanding, Rosters } from "./bowlers.tsx";
import { HighScores } from "./highs.tsx";
import { usePageFit } from "./page-fit.ts";
import { LaneList } from "./schedule.tsx";
import { NoSuchWeek, seasonPartsOf, WeekChoice, weekAndDate, weekInAddress } from "./season.tsx";
import { standingColumns, type TeamStanding } from "./standings.tsx";
import { type ReadShared, TabFrame, type TabProps } from "./tab-frame.tsx";
import { type Column, finishedGames, gameColumns, otherDayOf, seriesOf, Table, TeamLink } from "./table.tsx";

interface Sheet {
  readonly league: League;
  readonly week: Week;
  /** The rules of `week`, which later changes leave as they were. */
  readonly rules: LeagueRules;
  readonly season: Standings;
  /**
   * The standings since the latest split, which decide the teams' order. Absent before the season's first
   * split.
   */
  readonly part?: Standings & { readonly from: number };
  readonly next?: ScheduledWeek;
}

interface ResultRow {
  readonly side: MatchSide;
  /** Set only in the row of a match's first team. */
  readonly lanes?: string;
  readonly isBye: boolean;
}

/** A member's games for one team in the week, by their index, with undefined for one that they were not in. */
type Night = readonly (LineGame | undefined)[];

/** The sheet, which opens the print dialog by itself. */
export function PrintingTab(props: TabProps) {
  return <WallSheetTab {...props} prints />;
}

export function WallSheetTab({ prints = false, ...props }: TabProps & { prints?: boolean }) {
  const { detail } = props;
  return (
    <TabFrame {...props} tab="Sheet" read={(league, readShared) => readSheet(readShared, league, detail)}>
      {(league, sheet) =>
        sheet ? (
          <>
            <div class="league-choice">
              <WeekChoice league={league} week={sheet.week.number} addressOf={LEAGUE_ADDRESSES.sheet} />
              <Button kind="button primary" icon={Printer} onPress={() => print()}>
                Print
              </Button>
            </div>
            <WallSheet sheet={sheet} prints={prints} />
          </>
        ) : (
          <NoSuchWeek league={league} />
        )
      }
    </TabFrame>
  );
}

async function readSheet(readShared: ReadShared, league: League, asked: string): Promise<Sheet | undefined> {
  const to = (await weekInAddress(readShared, league, asked))?.number;
  if (to === undefined) return undefined;
  const from = seasonPartsOf(league).findLast(({ from = 1 }) => from <= to)?.from;
  const following = league.schedule.find(({ number }) => number > to);
  const [week, season, part, next] = await Promise.all([
    readShared(weekQuery(league.id, to)),
    readShared(standingsQuery(league.id, { to })),
    from === undefined
      ? undefined
      : readShared(standingsQuery(league.id, { from, to })).then((standings) => ({ ...standings, from })),
    following && isOpen(following)
      ? readShared(weekQuery(league.id, following.number)).then((open) => ({
          ...open,
          matches: pairingsOf(open),
        }))
      : following,
  ]);
  return { league, week, rules: rulesIn(league, to), season, part, next };
}

function WallSheet({ sheet, prints }: { sheet: Sheet; prints: boolean }) {
  const { league, week, rules, season, next } = sheet;
  const shared = useSharedOrigin();
  const unsaved = useUnsavedScores(league).flatMap((each) =>
    each.week <= week.number ? String(each.week) : [],
  );
  const paper = usePageFit([sheet, shared.isShared, unsaved.join()]);
  usePrintDialog(sheet, {
    prints,
    isHeldBack: unsaved.length > 0,
    isAddressKnown: shared.isShared !== undefined,
  });
  return (
    <>
      <NoAddress shared={shared} />
      <div class="wall-preview">
        <article ref={paper} class="wall-sheet" style={{ "--games": rules.games }}>
          <div class="wall-pages">
            <header>
              <div class="wall-title">
                <h2 dir="auto">{league.name}</h2>
                <p>{[weekAndDate(week), titleUnlessUsual(rules)].filter(Boolean).join(" · ")}</p>
              </div>
            </header>
            <div class="wall-body">
              {unsaved.length > 0 && (
                <p class="wall-unsaved">
                  Scores that were typed for week {listed(unsaved)} are not saved, and are not on this sheet.
                </p>
              )}
              <div class="wall-teams">
                <SheetStandings sheet={sheet} />
                <Results sheet={sheet} />
                {next && (
                  <section class="wall-next">
                    <h3>Next lanes</h3>
                    <p>
                      {weekAndDate(next)}
                      {next.positionRound && " · Position round"}
                    </p>
                    <LaneList league={league} matches={next.matches} />
                  </section>
                )}
              </div>
              <section class="wall-highs">
                <h3>Season highs</h3>
                <HighScores league={league} rules={rules} standings={season} places={3} />
                {shared.isShared !== false && (
                  <figure>
                    <QrCode
                      shared={shared}
                      address={ADDRESSES.league(league.id)}
                      label="QR code: the league's link"
                    />
                    {shared.isShared && <figcaption>Scan for every score</figcaption>}
                  </figure>
                )}
              </section>
              <Bowlers sheet={sheet} />
            </div>
          </div>
        </article>
      </div>
    </>
  );
}

interface Printing {
  readonly prints: boolean;
  /** The sheet lacks scores that were typed on this device, so the user must first see the warning about them. */
  readonly isHeldBack: boolean;
  /** The QR code cannot be drawn before its address is known. */
  readonly isAddressKnown: boolean;
}

// Opens the print dialog once, when the QR code has been drawn too. The address then becomes the sheet's own, so
// that a reload or Back does not print again.
function usePrintDialog({ league, week }: Sheet, { prints, isHeldBack, isAddressKnown }: Printing): void {
  const { code, missing } = useCode(() => import("uqr"));
  const isDue = useRef(prints);
  const isReady = isAddressKnown && Boolean(code ?? missing);
  useEffect(() => {
    if (!isDue.current || !isReady) return;
    isDue.current = false;
    showAddress(LEAGUE_ADDRESSES.sheet(league.id, week.number));
    if (!isHeldBack) print();
  }, [isReady]);
}

function SheetStandings({ sheet: { league, rules, season, part } }: { sheet: Sheet }) {
  const inSeason = new Map(season.teams.map(({ team, won, lost }) => [team, `${won}–${lost}`]));
  return (
    <section class="wall-places">
      <h3>{part ? `Standings from week ${part.from}` : "Standings"}</h3>
      <Table<TeamStanding>
        rows={(part ?? season).teams}
        columns={[
          ...standingColumns(league, rules),
          part && { heading: "Season", cell: ({ team }) => inSeason.get(team) },
        ]}
      />
    </section>
  );
}

function Results({ sheet: { league, week, rules } }: { sheet: Sheet }) {
  const results = week.matches.flatMap(({ lanes, teams }) =>
    teams.map(
      (side, index): ResultRow => ({ side, lanes: index ? undefined : lanes.join("–"), isBye: !teams[1] }),
    ),
  );
  const teamOf = ({ side, isBye }: ResultRow) => {
    const otherDay = otherDayOf(side, week);
    return (
      <span>
        {isBye && <i>Bye: </i>}
        <TeamLink league={league} number={side.team} />
        {otherDay && <i> (bowled {dateInWords(otherDay)})</i>}
      </span>
    );
  };
  const gameOf = ({ side }: ResultRow, index: number) => {
    const game = finishedGames(side)[index];
    return game?.forfeit ? <i>forfeit</i> : teamScore(game?.withHandicap, game?.points);
  };
  const totalOf = ({ side }: ResultRow) =>
    teamScore(seriesOf(finishedGames(side).map((game) => game?.withHandicap)), side.seriesPoints);
  return (
    <section class="wall-results">
      <h3>
        Results{rules.handicap && " with handicap"} <small>bold took points</small>
      </h3>
      <Table<ResultRow>
        rows={results}
        classOf={({ lanes }) => (lanes === undefined ? "opponent" : undefined)}
        columns={[
          { heading: "Lanes", cell: ({ lanes }) => lanes },
          { heading: "Team", cell: teamOf, kind: "label" },
          ...gameColumns(rules.games, gameOf),
          { heading: "Total", cell: totalOf },
          { heading: "Won", cell: ({ side }) => side.points + side.lost > 0 && side.points, kind: "chief" },
        ]}
      />
    </section>
  );
}

function teamScore(pins?: number, points?: number) {
  return points ? <b>{pins}</b> : pins;
}

function Bowlers({ sheet: { league, week, rules, season } }: { sheet: Sheet }) {
  const nights = nightsIn(week);
  const games = [...nights.values()].flat(2);
  const legend = [
    "this week's games, then the season",
    season.members.some(({ entering }) => entering) && "e entering average",
    games.some((game) => game?.blind) && "b blind",
    games.some((game) => game?.teamTotal !== undefined) && "n the team got a newcomer's fixed score",
  ];
  // A substitute who bowled for two teams in the week has a line of figures for each.
  const cellOf = ({ member }: MemberStanding, figureOf: (night: Night) => string | number | undefined) =>
    nights.get(member)?.map((night, index) => <div key={index}>{figureOf(night) ?? "–"}</div>);
  const columns: Column<MemberStanding>[] = [
    ...gameColumns<MemberStanding>(rules.games, (row, game) =>
      cellOf(row, (night) => markedTotal(night[game])),
    ),
    {
      heading: "Ser",
      cell: (row) =>
        cellOf(row, (night) => seriesOf(night.map((game) => (game?.blind ? undefined : game?.total)))),
      kind: "chief",
    },
  ];
  return (
    <section>
      <h3>
        Bowlers <small>{legend.filter(Boolean).join(" · ")}</small>
      </h3>
      <Rosters league={league} members={season.members} week={week.number} first={columns} />
    </section>
  );
}

/** Returns the week's games by member. */
function nightsIn({ matches }: Week): Map<number, Night[]> {
  const nights = new Map<number, Night[]>();
  for (const { lines } of matches.flatMap(({ teams }) => teams)) {
    const forTeam = new Map<number, LineGame[]>();
    for (const [index, game] of lines.flatMap(({ games }) => [...games.entries()]))
      if (game.member && game.total !== undefined)
        forTeam.set(game.member, Object.assign(forTeam.get(game.member) ?? [], { [index]: game }));
    for (const [member, night] of forTeam) nights.set(member, [...(nights.get(member) ?? []), night]);
  }
  return nights;
}

function markedTotal(game?: LineGame): string | undefined {
  return game && `${game.total}${game.blind ? "b" : ""}${game.teamTotal === undefined ? "" : "n"}`;
}
