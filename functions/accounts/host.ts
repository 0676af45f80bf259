// An account as a host of games: it owns those that it created, and scores for the player that it claimed in
// others.

import type { Caller } from "../access/permissions.ts";
import { isJwt } from "../access/sign-in.ts";
import { type Claim, loadGuests } from "../games/guests.ts";
import type { GameServices, HostRules, HostSteps } from "../games/hosts.ts";
import { positionInSeries } from "../games/series.ts";
import type { GameHeading, GameRecord } from "../keeper/record.ts";
import type { Services } from "../services.ts";
import { inParallel } from "../table/dynamo.ts";
import { isActiveAccount, loginFor } from "./account.ts";
import { applyClaims } from "./claims.ts";
import { accountsIn, addToAccount, owningAccountAttribute, owningAccountOf } from "./games.ts";

export const ACCOUNT_RULES: HostRules = { identify };

export const ACCOUNT_STEPS: HostSteps = {
  attributesOfNext: (_, previous) => owningAccountAttribute(owningAccountOf(previous)),
  accept: async (services, game) => {
    await inParallel(accountsIn(game), (account) => addToAccount(services, account, game));
    return true;
  },
  catchUp: catchUpWithClaims,
  afterInvitationsEnd: applyClaims,
};

async function identify(
  services: Services,
  game: GameHeading,
  token: string,
  claims: readonly Claim[],
): Promise<Caller | undefined> {
  const owningAccount = owningAccountOf(game);
  // A JWT is checked even if no account is in the game, so that its sender is told if it has expired.
  if (owningAccount === undefined && claims.length === 0 && !isJwt(token)) return undefined;
  const { id: secret, account } = await loginFor(services, token);
  if (!isActiveAccount(account)) return undefined;
  if (account.id === owningAccount) return { role: "owner", secret };
  const claim = claims.find((each) => each.account === account.id);
  return claim && { role: "player", seat: claim.seat };
}

/**
 * Applies any claim that was made or ended while this game was being written, which the game would otherwise
 * miss.
 */
async function catchUpWithClaims(services: GameServices, game: GameRecord): Promise<void> {
  const { first, number } = positionInSeries(game);
  if (number === 1) return;
  const hasClaimedPlayer = accountsIn(game).some((account) => account !== owningAccountOf(game));
  if (hasClaimedPlayer || (await loadGuests(services, first)).claims.length > 0)
    await applyClaims(services, first);
}
