// The endpoints that say, in brief, which games an account or an alley already has. An importer compares a file with them.

import type { NightGame } from "../../domain/import/night.ts";
import { playerScoreOf, scoresThatMatter } from "../../domain/import/score.ts";
import { type DatedResult, hashOf, resultIn, resultsOf } from "../bowlers/results.ts";
import { playedAtOf } from "../games/dates.ts";
import { games } from "../games/keeper.ts";
import { loadListedGame } from "../games/lists.ts";
import { positionInSeries } from "../games/series.ts";
import { guarded } from "../http/endpoint.ts";
import { MAX_PAGE } from "../http/fields.ts";
import { cursorAt, howManyFit, readCursor, readPage } from "../http/paging.ts";
import { json } from "../http/replies.ts";
import { isLive } from "../keeper/record.ts";
import { listingsOf } from "../owners/listings.ts";
import type { Store } from "../services.ts";
import { type Item, inParallel } from "../table/dynamo.ts";
import { queryFirst } from "../table/query.ts";
import type { KnownGame, Night } from "./answers.ts";
import * as routes from "./contract.ts";
import { gamesOfNight, type NightState, nightIn, nightsOf } from "./night.ts";
import { type GameLink, playerOfResult, wasBowled } from "./night-games.ts";
import { type ImportOwner, nameOfBowler, OWNER_GATE } from "./owner.ts";

type Brief = Pick<
  NightGame,
  "number" | "players" | "scoring" | "playedAt" | "playedOn" | "fingerprint" | "source"
>;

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
    return json(await readPage(services, list, query, (item) => listedGame(services, owner, item)));
  },
);

export const listKnownResults = /* @__PURE__ */ guarded(
  routes.listKnownResults,
  OWNER_GATE,
  async ({ subject: owner, query }, services) => {
    const { bowlerId = owner.id, from, to } = query;
    const name = await nameOfBowler(services, owner, bowlerId);
    const list = { ...resultsOf(bowlerId), breakTie: undefined, from, to };
    const page = await readPage(services, list, query, async (item) => resultIn(item));
    return json({ ...page, items: page.items.map((result) => knownResult(result, name, bowlerId)) });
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
    games: present.map(({ link, game, bowled }) => ({ ...knownGame(owner, link, game), bowled })),
    before: earlier.flatMap((game) => scoresThatMatter(scoresIn(owner, game))),
    leaving: leaving.map(({ id }) => hashOf(id)),
  };
}

async function listedGame(services: Store, owner: ImportOwner, item: Item): Promise<KnownGame | undefined> {
  const stored = await loadListedGame(services, item);
  if (!stored) return undefined;
  const { id } = stored;
  const playedAt = new Date(playedAtOf(stored)).toISOString();
  if (!isLive(stored))
    return { ...knownGame(owner, { id, first: id }, { number: 1, playedAt, players: [] }), deleted: true };
  const { first, number } = positionInSeries(stored);
  return {
    ...knownGame(owner, { id, first }, { ...games.stateOf(stored), number, playedAt }),
    bowled: wasBowled(stored),
  };
}

function knownGame(owner: ImportOwner, { id, first }: Pick<GameLink, "id" | "first">, game: Brief): KnownGame {
  const { number, playedAt = "", playedOn, scoring = "traditional", fingerprint, source } = game;
  return {
    key: hashOf(id),
    id,
    series: hashOf(first),
    number,
    playedAt,
    playedOn,
    scoring,
    players: scoresIn(owner, game),
    fingerprint,
    source,
  };
}

// Every player's name is returned, as anyone who has a game's id sees it. But `bowlerId` is given only for this
// account or this alley's regulars, because it opens a bowler's history.
function scoresIn({ kind, id }: ImportOwner, { players, scoring }: Brief): KnownGame["players"] {
  return players.map((player) => {
    const own = player.account === id ? id : undefined;
    return playerScoreOf(player, scoring, kind === "alley" ? player.regular : own);
  });
}

function knownResult(result: DatedResult, name: string, bowlerId: string): KnownGame {
  const { key, gameId, series, playedAt, playedOn, scoring, gameDeleted, disputed, leagueWeek } = result;
  const players = [playerScoreOf(playerOfResult(result, name), scoring, bowlerId)];
  return {
    key,
    id: gameId,
    series: series.key,
    number: series.number,
    playedAt,
    playedOn,
    scoring,
    players,
    apart: gameDeleted ?? disputed ?? (leagueWeek && true),
  };
}

/** Returns as many nights as have a page's worth of games between them, and at least one. */
function withinLoad<Each extends { readonly state: NightState }>(nights: readonly Each[]): Each[] {
  let count = 0;
  return nights.filter(({ state }) => {
    count += state.current?.links.length ?? 0;
    return count <= MAX_PAGE;
  });
}
