// People who come and go in a series: who is away from a game, and how they come back to it.

import { allow, type Ruling, refuse } from "../ruling.ts";
import type { GameState, Player } from "./game.ts";
import { type Profile, profileOf } from "./profile.ts";
import { isMembersSeat, playerInSeat, refuseOutsideLineups, seatOf } from "./series.ts";

/** A game as far as its people go. A game's state will do, and so will a Game from the API. */
export interface Attendance {
  readonly series?: { readonly number: number };
  readonly league?: object;
  readonly players: readonly (Profile & Pick<Player, "seat" | "regular" | "account">)[];
}

/** One person of a series, as they were in the latest game that they were in. */
export interface Person extends Profile, Pick<Player, "regular" | "account"> {
  readonly seat: number;
}

/**
 * Needs a game, and any games of its series in any order. Returns those who may come back to it, by seat: everybody who
 * was in an earlier game and is not in this one. A match's members are left out, as its lineups say who bowls.
 */
export function whoIsAway(game: Attendance, series: readonly Attendance[]): Person[] {
  const present = peopleIn(game).map(({ seat }) => seat);
  return peopleBefore(game, series).filter(
    ({ seat }) => !present.includes(seat) && !(game.league && isMembersSeat(seat)),
  );
}

/** Returns the person in `seat` as they come back to `game`, or a refusal unless `whoIsAway` lists them. */
export function judgeReturn(game: GameState, seat: number, series: readonly Attendance[]): Ruling<Person> {
  const present = game.players[(playerInSeat(game, seat) ?? 0) - 1];
  const wayBack = present?.withdrawn ? " Undo their withdrawal instead." : "";
  if (present) return refuse("invalid-request", `${present.name} is in this game already.${wayBack}`);
  const person = peopleBefore(game, series).find((each) => each.seat === seat);
  if (!person) return refuse("invalid-request", `Nobody had seat ${seat} in an earlier game of this series.`);
  if (game.league && isMembersSeat(seat)) return refuseOutsideLineups(person);
  // While they were away, their regular or account may have been given to another player, and can be in a game only once.
  const unlessTaken = (link: "regular" | "account"): string | undefined =>
    game.players.some((player) => player[link] === person[link]) ? undefined : person[link];
  return allow({ ...person, regular: unlessTaken("regular"), account: unlessTaken("account") });
}

function peopleBefore(game: Attendance, series: readonly Attendance[]): Person[] {
  const earlier = series
    .filter((each) => numberOf(each) < numberOf(game))
    .sort((one, other) => numberOf(one) - numberOf(other));
  const latest = new Map(earlier.flatMap(peopleIn).map((person) => [person.seat, person]));
  return [...latest.values()].sort((one, other) => one.seat - other.seat);
}

// The side of a pair is left out: somebody who comes back starts on the emptier lane, as any latecomer does.
function peopleIn(game: Attendance): Person[] {
  return game.players.map((player, index) => ({
    ...profileOf(player),
    startsOn: undefined,
    seat: seatOf(numberOf(game), { number: index + 1, seat: player.seat }),
    regular: player.regular,
    account: player.account,
  }));
}

function numberOf({ series }: Attendance): number {
  return series?.number ?? 1;
}
