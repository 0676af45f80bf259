// How a sheet's lines are grouped: by team in a league's game, and otherwise all together.

import type { FixtureBoard } from "../../../domain/bowling/teams.ts";
import type { PlayerCard } from "../../../domain/index.ts";
import { type RunningLine, runningTotals } from "../../../domain/league/fixture.ts";

/** A player, or else a blind or a vacancy. */
export type SheetLine = PlayerCard | RunningLine;

export interface Group {
  readonly title?: string;
  readonly lines: readonly SheetLine[];
}

/** Somebody who was added on the lane is in neither team. */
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
