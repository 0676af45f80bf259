// The Sheet tab: the weekly sheet for the alley's wall, as the league stood after any one week, fitted to one
// printed page.

import { Printer } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { isOpen, type ScheduledWeek } from "../../../../domain/league/league.ts";
import { pairingsOf } from "../../../../domain/league/season.ts";
import type { League, MatchSide, Standings, Week } from "../../../client/index.ts";
import { ADDRESSES } from "../../shared/addresses.ts";
import { Button } from "../../shared/controls/button.tsx";
import { QrCode } from "../../shared/links.tsx";
import { useSharedOrigin } from "../../shared/origin.ts";
import { standingsQuery, weekQuery } from "../../shared/queries.ts";
import { LEAGUE_ADDRESSES } from "../addresses.ts";
import { Rosters } from "./bowlers.tsx";
import { HighScores } from "./highs.tsx";
import { LaneList } from "./schedule.tsx";
import { NoSuchWeek, seasonPartsOf, WeekChoice, weekAndDate, weekInAddress } from "./season.tsx";
import { standingColumns, type TeamStanding } from "./standings.tsx";
import { type ReadShared, TabFrame, type TabProps } from "./tab-frame.tsx";
import { finishedGames, gameColumns, seriesOf, Table, type TeamGame, TeamLink } from "./table.tsx";

interface Sheet {
  readonly league: League;
  readonly week: Week;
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

type Range = readonly [least: number, most: number];

/**
 * The layouts to try, in order. The first that fits one page is used. `columns` is the most columns that the
 * bowlers' tables may take, and `points` is the range of type sizes. A long name wraps, and is cut short only
 * if that saves a second page. The type then stays small, so that more of each name shows.
 */
const LAYOUTS: readonly { names: "whole" | "cut"; columns: number; points: Range }[] = [
  { names: "whole", columns: 4, points: [6, 15] },
  { names: "whole", columns: 3, points: [6, 15] },
  { names: "whole", columns: 5, points: [6, 15] },
  { names: "cut", columns: 4, points: [6, 6.5] },
  { names: "cut", columns: 5, points: [6, 6.5] },
];
const LINE_HEIGHTS: Range = [1.12, 1.9];
const HALVINGS = 7;

export function WallSheetTab(props: TabProps) {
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
            <WallSheet sheet={sheet} />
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
  return { league, week, season, part, next };
}

function WallSheet({ sheet }: { sheet: Sheet }) {
  const { league, week, season, next } = sheet;
  const paper = usePageFit(sheet);
  return (
    <div class="wall-preview">
      <article ref={paper} class="wall-sheet" style={{ "--games": league.rules.games }}>
        <header class="wall-title">
          <h2 dir="auto">{league.name}</h2>
          <p>{weekAndDate(week)}</p>
        </header>
        <div class="wall-teams">
          <SheetStandings sheet={sheet} />
          <Results league={league} week={week} />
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
          <HighScores league={league} standings={season} places={3} />
          <LeagueCode id={league.id} />
        </section>
        <section>
          <h3>Bowlers</h3>
          <Rosters league={league} members={season.members} />
        </section>
      </article>
    </div>
  );
}

function SheetStandings({ sheet: { league, season, part } }: { sheet: Sheet }) {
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
      (side, index): ResultRow => ({ side, lanes: index ? undefined : lanes.join("–"), isBye: !teams[1] }),
    ),
  );
  const teamOf = ({ side, isBye }: ResultRow) => (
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
      <Table<ResultRow>
        rows={results}
        classOf={({ lanes }) => (lanes === undefined ? "opponent" : undefined)}
        columns={[
          { heading: "Lanes", cell: ({ lanes }) => lanes },
          { heading: "Team", cell: teamOf, kind: "label" },
          ...gameColumns<ResultRow>(league.rules.games, ({ side }, game) =>
            teamScore(finishedGames(side)[game]),
          ),
          {
            heading: "Total",
            cell: ({ side }) => seriesOf(finishedGames(side).map((game) => game?.withHandicap)),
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

/**
 * Returns a ref for the sheet, and sets the sheet in the largest type that fits one page, again whenever
 * `content` changes. The stylesheet makes the sheet's `min-height` one page, and gives it the same width on
 * screen as on paper, so what is measured here is what prints.
 */
function usePageFit(content: unknown) {
  const paper = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const sheet = paper.current;
    if (!sheet) return;
    fit(sheet);
    const shrink = () => shrinkPreview(sheet);
    shrink();
    addEventListener("resize", shrink);
    return () => removeEventListener("resize", shrink);
  }, [content]);
  return paper;
}

function fit(sheet: HTMLElement): void {
  sheet.style.setProperty("--leading", String(LINE_HEIGHTS[0]));
  for (const { names, columns, points } of LAYOUTS) {
    sheet.dataset.names = names;
    sheet.style.setProperty("--columns", String(columns));
    if (enlarge(sheet, "--points", points)) return void enlarge(sheet, "--leading", LINE_HEIGHTS);
  }
  // Nothing fits one page, so go back to the stylesheet's own settings, which are meant for several pages.
  sheet.dataset.names = "whole";
  for (const property of ["--points", "--leading", "--columns"]) sheet.style.removeProperty(property);
}

/**
 * Sets the CSS `property` to the largest value at which the sheet fits, by binary search. Returns false if even
 * the least value does not fit.
 */
function enlarge(sheet: HTMLElement, property: string, [least, most]: Range): boolean {
  const pageHeight = Math.ceil(Number.parseFloat(getComputedStyle(sheet).minHeight));
  const fitsAt = (value: number): boolean => {
    sheet.style.setProperty(property, String(value));
    return sheet.offsetHeight <= pageHeight && sheet.scrollWidth <= sheet.clientWidth;
  };
  if (!fitsAt(least)) return false;
  let best = least;
  for (let halving = 1; halving <= HALVINGS; halving++) {
    const larger = best + (most - least) / 2 ** halving;
    if (fitsAt(larger)) best = larger;
  }
  return fitsAt(best);
}

// Scales the preview down, so that a narrow screen shows the page's whole width. Scaling does not change the
// layout.
function shrinkPreview(sheet: HTMLElement): void {
  const scale = Math.min(1, (sheet.parentElement?.clientWidth ?? 0) / sheet.offsetWidth);
  sheet.style.setProperty("--scale", String(scale));
  sheet.style.setProperty("--unused", `${sheet.offsetHeight * (1 - scale)}px`);
}

function LeagueCode({ id }: { id: string }) {
  const shared = useSharedOrigin();
  return (
    <figure>
      <QrCode shared={shared} address={ADDRESSES.league(id)} label="QR code: the league's link" />
      {shared.isShared && <figcaption>Scan for every score</figcaption>}
    </figure>
  );
}
