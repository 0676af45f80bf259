// The endpoints of an import: beginning it, storing its nights, finishing it and undoing it.

import { scoringOf } from "../../domain/bowling/scoring.ts";
import { judgeNight, type NightGame } from "../../domain/import/night.ts";
import type { Caller } from "../access/permissions.ts";
import { loadAlley, withAlleysScoring } from "../alleys/alley.ts";
import { type Act, writeLog } from "../alleys/log.ts";
import type { HostServices } from "../games/hosts.ts";
import { requireWithinLimits } from "../games/limits.ts";
import { guarded } from "../http/endpoint.ts";
import { readPage } from "../http/paging.ts";
import { changed, created, done, json } from "../http/replies.ts";
import { changeOf, creationOf } from "../http/request.ts";
import { createOnce } from "../keeper/changes.ts";
import { unsavedLedger } from "../keeper/ledger.ts";
import { listingIn, listingsOf, saveListing } from "../owners/listings.ts";
import { addChild } from "../owners/owner.ts";
import { allowed, Problem } from "../problem.ts";
import type { Store } from "../services.ts";
import { inParallel } from "../table/dynamo.ts";
import { parseMoment } from "../time.ts";
import type { NewNight } from "./contract.ts";
import * as routes from "./contract.ts";
import {
  changeImport,
  IMPORT_GATE,
  type ImportRecord,
  type ImportState,
  isUndone,
  loadImport,
  removeImport,
  requireNotUndone,
  saveImport,
  shownImport,
} from "./import.ts";
import { shownNight } from "./known.ts";
import { loadNight, storeNight } from "./night.ts";
import { type ImportOwner, nameOfBowler, nameOfOwner, OWNER_GATE } from "./owner.ts";
import { rangesOf } from "./undo.ts";

/** A day, or `r` and the digest of a file's rows without dates, and then a dot and the importer's own text. */
const NIGHT_KEY = /^(\d{4}-\d\d-\d\d|r[\da-f]{32})\.[\w.-]{1,64}$/;

export const createImport = /* @__PURE__ */ guarded(
  routes.createImport,
  OWNER_GATE,
  async (request, services) => {
    const { subject: owner, body } = request;
    const creation = creationOf(request, owner.id);
    const { id } = creation.credentials;
    const fresh = {
      ...body,
      owner,
      created: services.now(),
      request: creation.stamp.request,
      status: "unfinished",
    } as const;
    const { value: record, replayed } = await createOnce<ImportRecord>(creation, {
      load: () => loadImport(services, id),
      make: () => ({ ...unsavedLedger(fresh), id }),
      save: (made) => saveImport(services, made),
      requestOf: ({ state }) => state.request,
    });
    const listing = { owner: owner.id, list: "import", at: record.state.created, id } as const;
    await addChild({
      write: () => saveListing(services, listing),
      loadOwner: () => nameOfOwner(services, owner),
      undo: () => removeImport(services, listing),
    });
    await logImport(services, request.caller, record, "import-started");
    const asNew = { ...record, version: 1, state: { ...fresh, created: record.state.created } };
    return created({ value: shownImport(asNew), replayed }, "/v1/imports");
  },
);

export const listImports = /* @__PURE__ */ guarded(
  routes.listImports,
  OWNER_GATE,
  async ({ subject, query }, services) => {
    const page = await readPage(services, listingsOf(subject.id, "import"), query, async (item) => {
      const record = await loadImport(services, listingIn(item).id);
      return record && shownImport(record);
    });
    return json(page);
  },
);

export const getImport = /* @__PURE__ */ guarded(routes.getImport, IMPORT_GATE, ({ subject }) =>
  json(shownImport(subject)),
);

export const setNight = /* @__PURE__ */ guarded(
  routes.setNight,
  IMPORT_GATE,
  async (request, services: HostServices) => {
    const {
      subject: record,
      params: { key },
      body,
    } = request;
    const { owner } = record.state;
    const change = changeOf(request);
    requireNotUndone(record.state);
    requireOwnKey(record.state, key);
    const { replayed } = await storeNight(services, { owner, key }, change, async (state) => {
      const { version } = state;
      if (change.isMeantFor(version))
        return { importId: record.id, games: await judged(services, owner, body) };
      const detail = `Another import has changed this night, which is at version ${version}. Compare the file with it again.`;
      throw new Problem("stale-version", detail, { night: await shownNight(services, key, state), version });
    });
    const { state } = await loadNight(services, { owner, key });
    return changed({ value: await shownNight(services, key, state), replayed });
  },
);

export const finishImport = /* @__PURE__ */ guarded(
  routes.finishImport,
  IMPORT_GATE,
  async (request, services) => {
    const finished = await changeImport(services, request.subject.id, changeOf(request), (state) => {
      requireNotUndone(state);
      return { ...state, ...request.body, status: "finished" };
    });
    return done(finished);
  },
);

/** Undoing it again starts the work again, if the stream gave it up. */
export const undoImport = /* @__PURE__ */ guarded(routes.undoImport, IMPORT_GATE, async (request, services) => {
  const undone = await changeImport(services, request.subject.id, changeOf(request), (state) =>
    isUndone(state) ? state : { ...state, status: "undoing" },
  );
  await logImport(services, request.caller, request.subject, "import-undone");
  return done(undone);
});

async function logImport(
  services: Store,
  caller: Caller,
  { id, state }: ImportRecord,
  action: Act["action"],
): Promise<void> {
  if (state.owner.kind === "alley")
    await writeLog(services, state.owner.id, caller, { action, name: state.name, once: id });
}

// An undo looks for the import's nights only in its ranges, and would miss any other.
function requireOwnKey(state: ImportState, key: string): void {
  const [, group] = NIGHT_KEY.exec(key) ?? [];
  if (group && rangesOf(state).some(({ from = "", to = "" }) => from <= group && group <= to)) return;
  throw new Problem(
    "invalid-request",
    "A night's key starts with one of the import's days, or with r and its rows' digest. A dot and up to 64 letters, digits, dots or dashes follow.",
  );
}

/** Returns the night's games, each with its time in ISO form. A game that has no date was played now. */
async function judged(services: Store, owner: ImportOwner, asked: NewNight): Promise<NightGame[]> {
  const isAlleyNeeded = owner.kind === "alley" && asked.games.some(({ scoring }) => !scoring);
  const alley = isAlleyNeeded ? await loadAlley(services, owner.id) : undefined;
  const games = asked.games.map((game) => (alley ? withAlleysScoring(game, alley) : game));
  for (const [index, game] of games.entries()) requireWithinLimits(game, scoringOf(game), `/games/${index}`);
  const bowlers = new Set(games.flatMap(({ players }) => players.flatMap(({ bowlerId }) => bowlerId ?? [])));
  const names = await inParallel([...bowlers], (id) => nameOfBowler(services, owner, id));
  const night = allowed(judgeNight(games, { link: owner.kind === "alley" ? "regular" : "account", names }));
  const now = services.now();
  return night.map((game) => ({
    ...game,
    playedAt: new Date(game.playedAt ? parseMoment(game.playedAt) : now).toISOString(),
  }));
}
