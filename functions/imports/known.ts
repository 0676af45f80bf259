// The endpoints that say, in brief, which games an account or an alley already has. An importer compares a file with them.

import type { NightGame } from "../../domain/import/night.ts";
import { playerScoreOf, scoresThatMatter } from "../../domain/import/score.ts";
import { type DatedResult, hashOf, resultIn, resultsOf } from "../bowlers/results.ts";
import { playedAtOf } from "../games/dates.ts";
import { games } from "../games/keeper.ts";
import { guarded } from "../http/endpoint.ts";
import { MAX_PAGE } from "../http/fields.ts";
import { cursorAt, howManyFit, readCursor, readPage } from "../http/paging.ts";
import { json } from "../http/replies.ts";
import { listingIn, listingsOf } from "../owners/listings.ts";
import type { Store } from "../services.ts";
import { inParallel } from "../table/dynamo.ts";
import { queryAll, queryFirst } from "../table/query.ts";
import { hasExpired } from "../time.ts";
import type { KnownGame, Night } from "./answers.ts";
import * as routes from "./contract.ts";
import { gamesOfNight, type NightState, nightIn, nightsOf } from "./night.ts";
import { playerOfResult, wasBowled } from "./night-games.ts";
import { type ImportOwner, nameOfBowler, OWNER_GATE } from "./owner.ts";

type Brief = Pick<NightGame, "players" | "scoring" | "playedAt" | "playedOn" | "fingerprint" | "source">;

export const listKnownNights = /* @__PURE__ */ guarded(
  routes.listKnownNights,
  OWNER_GATE,
  async ({ subject: owner, query }, services) => {
    const { limit = MAX_PAGE, cursor } = query;
    const range = nightsOf(owner.id, query);
    const after = cursor && readCursor(cursor, range, /^\S+$/);
    const found = (await queryFirst(services, { ...range, after }, limit + 1)).map(nightIn);
    const shown = await inParallel(withinLoad(found.slice(0, limit)), ({ key, state }) =>
      shownNight(services, key, state),
    );
    const items = shown.slice(0, howManyFit(shown));
    const last = found.length > items.length ? items.at(-1) : undefined;
    return json({ items, next: last && cursorAt(last.key, range) });
  },
);

// The games are read, and not the results, which arrive a moment later. Otherwise a series that was typed in just before
// an import would be doubled, and one that was deleted just before would be taken to be there.
export const listKnownGames = /* @__PURE__ */ guarded(
  routes.listKnownGames,
  OWNER_GATE,
  async ({ subject: owner, query }, services) => {
    const list = { ...listingsOf(owner.id, "game"), from: query.from, to: query.to };
    const page = await readPage(services, list, query, async (item) => {
      const record = await games.loadIfReadable(services, listingIn(item).id);
      const game = record && { ...games.stateOf(record), playedAt: new Date(playedAtOf(record)).toISOString() };
      return record && game && { ...knownGame(owner, record.id, game), bowled: wasBowled(record) };
    });
    return json(page);
  },
);

export const listKnownResults = /* @__PURE__ */ guarded(
  routes.listKnownResults,
  OWNER_GATE,
  async ({ subject: owner, query }, services) => {
    const { bowlerId = owner.id, from, to } = query;
    const name = await nameOfBowler(services, owner, bowlerId);
    const list = { ...resultsOf(bowlerId), breakTie: undefined, from, to };
    const { items, next } = await readPage(services, list, query, async (item) => resultIn(item));
    const listed = await listedAmong(services, owner, items);
    const alone = items.filter(({ key, gameDeleted, disputed }) => gameDeleted || disputed || !listed.has(key));
    return json({ items: alone.map((result) => knownResult(result, name, bowlerId)), next });
  },
);

export async function shownNight(services: Store, key: string, state: NightState): Promise<Night> {
  const { owner, version, current, replaced, leaving } = state;
  const present = await gamesOfNight(services, state);
  const earlier = replaced.findLast(({ importId }) => importId !== current?.importId)?.games ?? [];
  return {
    key,
    version,
    importId: current?.importId,
    stored: current?.links.length ?? 0,
    games: present.map(({ link, game, bowled }) => ({ ...knownGame(owner, link.id, game), bowled })),
    before: earlier.flatMap((game) => scoresThatMatter(scoresIn(owner, game))),
    leaving: leaving.map(({ id }) => hashOf(id)),
  };
}

function knownGame(owner: ImportOwner, id: string, game: Brief): KnownGame {
  const { playedAt = "", playedOn, scoring = "traditional", fingerprint, source } = game;
  return {
    key: hashOf(id),
    id,
    playedAt,
    playedOn,
    scoring,
    players: scoresIn(owner, game),
    fingerprint,
    source,
  };
}

// A game may have other accounts in it, and at an alley that is no business of the alley's. Only the owner's own bowlers
// are named.
function scoresIn({ kind, id }: ImportOwner, { players, scoring }: Brief): KnownGame["players"] {
  return players.map((player) => {
    const own = player.account === id ? id : undefined;
    return playerScoreOf(player, scoring, kind === "alley" ? player.regular : own);
  });
}

function knownResult(result: DatedResult, name: string, bowlerId: string): KnownGame {
  const { key, gameId, playedAt, playedOn, scoring } = result;
  const score = playerScoreOf({ ...playerOfResult(result), name }, scoring, bowlerId);
  return { key, id: gameId, playedAt, playedOn, scoring, players: [score] };
}

/** Needs results, newest first. Returns the keys of the games that the owner lists at their times. */
async function listedAmong(
  services: Store,
  owner: ImportOwner,
  results: readonly DatedResult[],
): Promise<Set<string>> {
  const range = { ...listingsOf(owner.id, "game"), from: results.at(-1)?.playedAt, to: results[0]?.playedAt };
  const items = results.length > 0 ? await queryAll(services, range) : [];
  const current = items.filter(({ expires }) => !hasExpired(services, expires && Number(expires.N)));
  return new Set(current.map((item) => hashOf(listingIn(item).id)));
}

/** Returns as many nights as have a page's worth of games between them, and at least one. */
function withinLoad<Each extends { readonly state: NightState }>(nights: readonly Each[]): Each[] {
  let count = 0;
  return nights.filter(({ state }) => {
    count += state.current?.links.length ?? 0;
    return count <= MAX_PAGE;
  });
}
