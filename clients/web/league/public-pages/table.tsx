// The table that the public tabs and the wall sheet are made of, and what goes in its cells: names as links,
// and games.

import type { ComponentChildren } from "preact";
import type { League, LineGame, MatchSide, Week } from "../../../client/index.ts";
import { ADDRESSES } from "../../shared/addresses.ts";
import { LEAGUE_ADDRESSES } from "../addresses.ts";
import { memberName, teamName } from "../names.ts";

export interface Column<Row> {
  readonly heading: ComponentChildren;
  readonly cell: (row: Row) => ComponentChildren;
  /**
   * A `label` names its row, and takes the width that is left. An `extra` is hidden on a phone. The `chief`
   * figure is emphasised.
   */
  readonly kind?: "label" | "extra" | "chief";
}

interface TableProps<Row> {
  /** A column that does not apply may be given as `false` or undefined, and is left out. */
  readonly columns: readonly (Column<Row> | false | undefined)[];
  readonly rows: readonly Row[];
  readonly classOf?: (row: Row) => string | undefined;
}

export function Table<Row>({ columns, rows, classOf }: TableProps<Row>) {
  const shown = columns.filter((column) => typeof column === "object");
  const headings = shown.map(({ heading, kind }, index) => (
    <th key={index} scope="col" class={kind}>
      {heading}
    </th>
  ));
  const cellsOf = (row: Row) =>
    shown.map(({ cell, kind }, index) => {
      const Cell = kind === "label" ? "th" : "td";
      return (
        <Cell key={index} scope={kind === "label" ? "row" : undefined} class={kind}>
          {cell(row)}
        </Cell>
      );
    });
  return (
    <table class="league-table">
      <thead>
        <tr>{headings}</tr>
      </thead>
      <tbody>
        {rows.map((row, index) => (
          <tr key={index} class={classOf?.(row)}>
            {cellsOf(row)}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** Returns the columns G1, G2 and so on. `cell` gets the game's index, from 0. */
export function gameColumns<Row>(
  games: number,
  cell: (row: Row, game: number) => ComponentChildren,
): Column<Row>[] {
  return Array.from({ length: games }, (_, game) => ({
    heading: `G${game + 1}`,
    cell: (row) => cell(row, game),
  }));
}

interface NameProps {
  readonly league: League;
  readonly number: number;
}

export function TeamLink({ league, number }: NameProps) {
  return (
    <a dir="auto" href={LEAGUE_ADDRESSES.schedule(league.id, number)}>
      {teamName(league, number)}
    </a>
  );
}

export function MemberLink({ league, number }: NameProps) {
  return (
    <a dir="auto" href={LEAGUE_ADDRESSES.member(league.id, number)}>
      {memberName(league, number)}
    </a>
  );
}

export type TeamGame = MatchSide["games"][number];

export function ScoreCell({ game }: { game?: LineGame }) {
  if (game?.total === undefined) return null;
  const { total, gameId, blind, vacant, counted, teamTotal } = game;
  const note = (blind && "blind") || (vacant && "vacant") || (counted === false && "not in avg");
  return (
    <>
      {gameId ? (
        <a href={ADDRESSES.review(gameId)} aria-label={`${total}, open the scoresheet`}>
          {total}
        </a>
      ) : (
        total
      )}
      {note && <small> {note}</small>}
      {teamTotal !== undefined && <small> counts {teamTotal}</small>}
    </>
  );
}

/** An entering average has an "e" after it. */
export function Average({ of: { average, entering } }: { of: { average: number; entering?: boolean } }) {
  return (
    <>
      {average}
      {entering && <abbr title="entering average">e</abbr>}
    </>
  );
}

/** Returns the day on which a team bowled a week's games, if that was not the week's own date. */
export function otherDayOf({ bowledOn }: MatchSide, { date }: Pick<Week, "date">): string | undefined {
  return bowledOn === date ? undefined : bowledOn;
}

/** Adds up the games that have a total. Returns undefined if none has. */
export function seriesOf(totals: readonly (number | undefined)[]): number | undefined {
  const known = totals.filter((total) => total !== undefined);
  return known.length > 0 ? known.reduce((sum, total) => sum + total) : undefined;
}

/** Returns a team's games in order, with undefined in place of any game in which a line still lacks a score. */
export function finishedGames({ games }: MatchSide): (TeamGame | undefined)[] {
  return games.map((game) => (game.unfinished ? undefined : game));
}
