// A league game's scoresheet by team, with its blinds and vacancies.

import type { FixtureBoard } from "../../../../domain/bowling/teams.ts";
import type { PlayerCard } from "../../../../domain/index.ts";
import { type RunningLine, runningTotals } from "../../../../domain/league/fixture.ts";

/** A player's card, or a league's blind or vacancy. */
export type SheetLine = PlayerCard | RunningLine;

export interface Group {
  readonly title?: string;
  readonly lines: readonly SheetLine[];
}

/**
 * Groups a league game's lines by team, with any player who was added on the lane under "Guests". Any other
 * game is one group.
 */
export function groupsOf(game: FixtureBoard): Group[] {
  const { league, players } = game;
  if (!league) return [{ lines: players }];
  const teams = runningTotals(league, game);
  const guests = players.filter(({ number }) =>
    teams.every(({ lines }) => lines.every(({ player }) => player !== number)),
  );
  const groups = teams.map(({ name, lines }) => ({
    title: name,
    lines: lines.map((line) => (!line.blind && players[(line.player ?? 0) - 1]) || line),
  }));
  return [...groups, { title: "Guests", lines: guests }].filter(({ lines }) => lines.length > 0);
}

export function Absentee({
  line: { name = "Vacancy", blind, total, handicap, provisional },
}: {
  line: RunningLine;
}) {
  return (
    <li class="line absent">
      <div class="who">
        <bdi class="name">{name}</bdi>
        {blind && <span class="badge">{provisional ? "provisional blind" : "blind"}</span>}
      </div>
      <div class="totals">
        <span class="asides">{handicap > 0 && <span>{`${total} + ${handicap} hcp`}</span>}</span>
        <strong class="total">{total + handicap}</strong>
      </div>
    </li>
  );
}
