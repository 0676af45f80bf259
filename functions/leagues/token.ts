// Gives a league a new token, which ends the old one and all that it made: the tokens of the matches that it started,
// and those of the next seasons that it created.

import { withEndings } from "../../domain/alley/access.ts";
import { type Caller, wrongToken } from "../access/permissions.ts";
import { fingerprintOf } from "../access/tokens.ts";
import { loadAlley } from "../alleys/alley.ts";
import { type Change, type ChangeResult, internalChange } from "../keeper/changes.ts";
import type { Store } from "../services.ts";
import { nowInSeconds } from "../time.ts";
import {
  endOfToken,
  type LeagueRecord,
  type LeagueState,
  leagues,
  loadActiveLeague,
  orNoSuchLeague,
} from "./league.ts";

/**
 * Without a `caller`, the new token is the operator's doing, and counts as made with the alley's token. With
 * `keepsSeasons`, the tokens of the next seasons go on, and no longer depend on this league's.
 */
export async function giveLeagueToken(
  services: Store,
  { id }: Pick<LeagueRecord, "id">,
  change: Pick<Change, "stamp" | "keyed">,
  token: string,
  caller?: Caller,
  keepsSeasons = false,
): Promise<ChangeResult<LeagueState>> {
  const secretary = fingerprintOf(token);
  const changed = await leagues.change(services, id, change, async (state) => {
    const endedAt = await endOfToken(services, orNoSuchLeague(state));
    // A retry without an idempotency key must not end the matches that have been started since its first attempt.
    if (state.secretary === secretary && endedAt === undefined) return state;
    const kept = keepsSeasons ? { ...state, nextSeasons: undefined } : state;
    return {
      ...withSecretary(services, kept, secretary, endedAt),
      madeWith: await makerOfNewToken(services, state, caller),
      lastSeasonSerial: caller?.role === "secretary" ? state.lastSeasonSerial : undefined,
    };
  });
  await passTokenOn(services, changed.value);
  return changed;
}

/**
 * Copies the league's token to each next season that was created with an older one, and to their next seasons. If we
 * only ended their tokens, a league with no alley would have no way back in.
 */
export async function passTokenOn(services: Store, league: LeagueState): Promise<void> {
  const { secretary, serial = 0, madeWith, nextSeasons = [] } = league;
  const isBehind = (next?: LeagueState): boolean => (next?.lastSeasonSerial ?? serial) < serial;
  for (const id of serial > 0 ? nextSeasons : []) {
    if (!isBehind(await loadActiveLeague(services, id))) continue;
    const { value } = await leagues.change(services, id, internalChange("inherit", String(serial)), (next) =>
      isBehind(next)
        ? { ...withSecretary(services, next, secretary), madeWith, lastSeasonSerial: serial }
        : next,
    );
    await passTokenOn(services, value);
  }
}

function withSecretary(services: Store, state: LeagueState, secretary: string, endedAt?: number): LeagueState {
  const { serial = 0, ended = [] } = state;
  const now = nowInSeconds(services);
  return {
    ...state,
    secretary,
    serial: serial + 1,
    ended: withEndings(ended, [{ serial, at: endedAt ?? now }], now),
  };
}

/**
 * Returns the serial of the alley's credential whose end also ends the new token. A secretary's replacement keeps the old
 * serial. Otherwise they could keep their access after the manager who made their link was removed.
 */
async function makerOfNewToken(
  services: Store,
  { serial = 0, madeWith, alley }: LeagueState,
  caller?: Caller,
): Promise<number | undefined> {
  if (!caller) return alley === undefined ? undefined : (await loadAlley(services, alley))?.access.owner;
  if (caller.role === "alley") return caller.credential?.serial;
  // If two holders of the token replace it at once, only the first succeeds. The alley may always replace it.
  if (caller.credential?.serial !== serial) throw wrongToken("league");
  return madeWith;
}
