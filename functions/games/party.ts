// A game's party as callers see it, and the change that renames it or sells its series more games or minutes.

import type { BowlingEvent, GameChanges, GameState } from "../../domain/bowling/game.ts";
import { endOfTime, type Party, type Sale } from "../../domain/bowling/party.ts";
import { decideGameChanges } from "../../domain/bowling/setup.ts";
import type { Ruling } from "../../domain/ruling.ts";
import type { GameRecord } from "../keeper/record.ts";
import type { Game } from "./answers.ts";

type PartyView = Pick<Game, "party" | "startedAt" | "minutes" | "endsAt" | "lanes" | "partyLeft">;

export function partyView(party: Party): PartyView {
  const { name, startedAt, minutes, lanes, left } = party;
  const iso = (time?: number): string | undefined => (time === undefined ? time : new Date(time).toISOString());
  const endsAt = iso(endOfTime(party));
  return { party: name, startedAt: iso(startedAt), minutes, endsAt, lanes, partyLeft: left || undefined };
}

/** Like `decideGameChanges`, with the `minutes` that the series was sold and its party's `name`. */
export function decideSale(
  game: GameState,
  record: GameRecord,
  { name, minutes, ...changes }: GameChanges & Sale,
): Ruling<BowlingEvent> {
  const time = minutes === undefined ? undefined : { startedAt: startOfParty(game, record), minutes };
  const party = name === undefined ? time : { ...time, name };
  return decideGameChanges(game, { ...changes, party });
}

/** A game from an earlier release does not say when its party began, so the game's own creation stands in. */
export function startOfParty({ party }: GameState, { attributes, entries }: GameRecord): number {
  return party?.startedAt ?? Number(attributes.began?.N ?? entries[0]?.at) * 1000;
}
