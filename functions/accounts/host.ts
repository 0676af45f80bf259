// An account as a host of games: it owns those that it created, scores for the player that it claimed in others, and
// keeps its list and its change log up to date with them.

import { whoseTurn } from "../../domain/bowling/turn.ts";
import type { Caller } from "../access/permissions.ts";
import { isJwt } from "../access/sign-in.ts";
import { logChange, recordResults } from "../bowlers/history.ts";
import { keptAttributes, outcomesIn } from "../bowlers/outcomes.ts";
import { type Claim, loadGuests } from "../games/guests.ts";
import type { GameServices, HostRules, HostSteps } from "../games/hosts.ts";
import { relistGame } from "../games/lists.ts";
import { positionInSeries } from "../games/series.ts";
import type { GameHeading, GameRecord, Tombstone } from "../keeper/record.ts";
import type { Services } from "../services.ts";
import { type Item, inParallel } from "../table/dynamo.ts";
import { HAS_RESULTS } from "../table/keys.ts";
import { accountsIn, isActiveAccount, loginFor, owningAccountAttribute, owningAccountOf } from "./account.ts";
import { applyClaims } from "./claims.ts";
import { addToAccount, dropFromAccount, listGame } from "./games.ts";
import { knownAccountsOf, listersAmong } from "./listers.ts";

export const ACCOUNT_RULES: HostRules = {
  identify,
  // The stream sees only games that have a flag. A finished game gets one even if no account plays in it, so
  // that the accounts that only list it get an entry in their change logs.
  attributesOnChange: (state, { attributes: { maker, onlookers, linked } }) =>
    (maker || onlookers || linked) && !whoseTurn(state) ? HAS_RESULTS : {},
  unversionedAtTheEnd: ["onlookers"],
  attributesOnDeletion,
};

export const ACCOUNT_STEPS: HostSteps = {
  attributesOfNext: (_, previous) => owningAccountAttribute(owningAccountOf(previous)),
  accept: async (services, game) => {
    await inParallel(accountsIn(game), (account) => addToAccount(services, account, game));
    return true;
  },
  catchUp: catchUpWithClaims,
  afterChange: logForNonPlayers,
  afterDeletion: logForNonPlayers,
  afterUndoing: dropFromHistories,
  afterDateChange: moveInHistories,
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
  // A JWT changes between requests, so invitations derive their codes from the id of its login, which is never shown.
  const { id: secret, account } = await loginFor(services, token);
  if (!isActiveAccount(account)) return undefined;
  if (account.id === owningAccount) return { role: "owner", secret };
  const claim = claims.find((each) => each.account === account.id);
  return claim && { role: "player", seat: claim.seat };
}

/**
 * The tombstone keeps the id of the series' first game, so that `DELETE /v1/me/games/{id}` can find the series
 * from the deleted game's id.
 */
function attributesOnDeletion(game: GameRecord): Item {
  if (knownAccountsOf(game).length === 0) return {};
  return {
    first: { S: positionInSeries(game).first },
    ...HAS_RESULTS,
    ...keptAttributes(game, owningAccountOf(game)),
  };
}

/**
 * Applies any claim that was made or given up while this game was being written, which the game would otherwise
 * miss.
 */
async function catchUpWithClaims(services: GameServices, game: GameRecord): Promise<void> {
  const { first, number } = positionInSeries(game);
  if (number === 1) return;
  const { claims, released = [] } = await loadGuests(services, first);
  if (claims.length + released.length > 0) await applyClaims(services, first);
}

/** Logs the change for the accounts that list the game and are not its players. A player's is logged with their result. */
async function logForNonPlayers(services: GameServices, game: GameRecord | Tombstone): Promise<void> {
  if (!game.attributes.results) return;
  const outcomes = new Map(outcomesIn(game).map((outcome) => [outcome.account, outcome]));
  const others = knownAccountsOf(game).filter((id) => !outcomes.has(id) || outcomes.get(id)?.leftAt);
  await inParallel(await listersAmong(services, game, others), (account) => {
    const deleted = game.deleted !== undefined && !outcomes.get(account)?.result;
    return logChange(services, account, { gameId: game.id, deleted }, `version ${game.attributes.version?.N}`);
  });
}

/** A game that has no ball may have had a result, before its balls were taken back. */
async function dropFromHistories(services: GameServices, game: Tombstone): Promise<void> {
  if (game.attributes.results) await recordResults(services, game.attributes);
  await inParallel(await listersAmong(services, game, knownAccountsOf(game)), (account) =>
    dropFromAccount(services, account, game),
  );
}

async function moveInHistories(services: GameServices, game: GameRecord): Promise<void> {
  await inParallel(await listersAmong(services, game, knownAccountsOf(game)), (account) =>
    relistGame(services, account, game.id, (present) => listGame(services, account, present)),
  );
  await recordResults(services, game.attributes);
}
