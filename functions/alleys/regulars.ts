// An alley's regulars: the bowlers whom it adds, lists, renames, keeps a note on and deletes.

import { judgeNote } from "../../domain/alley/regulars.ts";
import { judgeName } from "../../domain/names.ts";
import type { Gate } from "../access/gate.ts";
import type { Bowler } from "../bowlers/answers.ts";
import {
  type BowlerRecord,
  findBowler,
  findBowlerEvenDeleted,
  loadBowler,
  type NamedBowler,
  noSuchBowler,
  saveBowlerTombstone,
  saveChangedBowler,
  saveNewBowler,
  shownBowler,
} from "../bowlers/bowler.ts";
import { removeHistory } from "../bowlers/history.ts";
import { guarded } from "../http/endpoint.ts";
import { readPage } from "../http/paging.ts";
import { created, deleted, json, type Reply, versioned } from "../http/replies.ts";
import { type ApiRequest, creationOf, requireVersionOf } from "../http/request.ts";
import { createOnce, LOST_RACE, retryLostRaces } from "../keeper/changes.ts";
import { listingIn, listingsOf, removeListing, saveListing } from "../owners/listings.ts";
import { addChild } from "../owners/owner.ts";
import { allowed, Problem } from "../problem.ts";
import type { Services, Store } from "../services.ts";
import { ALLEY_GATE, callerByAlleyToken, loadAlley } from "./alley.ts";
import * as routes from "./contract.ts";
import { writeLog } from "./log.ts";

const BOWLER_GATE: Gate<NamedBowler> = {
  find: (services, { params }) => findBowler(services, params.id),
  identify: (services, { alley }, { token }) => callerByAlleyToken(services, alley, token),
};

/** Also finds a deleted bowler, so that a retry can finish deleting them. */
const BOWLER_GATE_EVEN_DELETED: Gate<BowlerRecord> = {
  find: (services, { params }) => findBowlerEvenDeleted(services, params.id),
  identify: (services, { alley }, { token }) => callerByAlleyToken(services, alley, token),
};

export const createBowler = /* @__PURE__ */ guarded(
  routes.createBowler,
  ALLEY_GATE,
  async (request, services) => {
    const { subject: alley, body } = request;
    const creation = creationOf(request);
    const { id } = creation.credentials;
    const { value: bowler, replayed } = await createOnce<BowlerRecord>(creation, {
      load: () => loadBowler(services, id).then((stored) => (stored && !stored.name ? "deleted" : stored)),
      make: () => ({
        name: allowed(judgeName(body.name)),
        id,
        alley: alley.id,
        created: services.now(),
        request: creation.stamp.request,
        version: 0,
      }),
      save: (fresh) => saveNewBowler(services, fresh),
      requestOf: (stored) => stored.request,
    });
    await addChild({
      write: () => saveListing(services, { owner: alley.id, list: "bowler", at: bowler.created, id }),
      loadOwner: () => loadAlley(services, alley.id),
      undo: () => removeBowler(services, bowler),
    });
    return created({ value: { id, ...body, version: 0 }, replayed }, "/v1/bowlers");
  },
);

export const listBowlers = /* @__PURE__ */ guarded(
  routes.listBowlers,
  ALLEY_GATE,
  async ({ subject, query }, services) => {
    const page = await readPage(services, listingsOf(subject.id, "bowler"), query, async (item) => {
      const bowler = await loadBowler(services, listingIn(item).id);
      return bowler?.name
        ? { ...shownToAlley(bowler), addedAt: new Date(bowler.created).toISOString() }
        : undefined;
    });
    return json(page);
  },
);

export const renameBowler = /* @__PURE__ */ guarded(routes.renameBowler, BOWLER_GATE, (request, services) =>
  editRegular(services, request, (bowler) => {
    const { name } = request.body;
    return name === bowler.name ? bowler : { ...bowler, name: allowed(judgeName(name)) };
  }),
);

export const setBowlerNote = /* @__PURE__ */ guarded(routes.setBowlerNote, BOWLER_GATE, (request, services) =>
  editRegular(services, request, (bowler) => ({ ...bowler, note: allowed(judgeNote(request.body.note)) })),
);

export const deleteBowler = /* @__PURE__ */ guarded(
  routes.deleteBowler,
  BOWLER_GATE_EVEN_DELETED,
  async (request, services) => {
    const { subject } = request;
    if (subject.name) requireVersionOf("bowler", shownToAlley(subject), request);
    await removeBowler(services, subject);
    await writeLog(services, subject.alley, request.caller, {
      action: "bowler-deleted",
      name: subject.name || undefined,
      once: subject.id,
    });
    return deleted({ replayed: false });
  },
);

/** Finds one of the alley's regulars. `pointer` is the JSON Pointer of the request's field that named them. */
export async function findRegular(
  services: Store,
  alley: string,
  id: string,
  pointer: string,
): Promise<{ name: string }> {
  const bowler = await loadBowler(services, id);
  if (bowler?.name && bowler.alley === alley) return { name: bowler.name };
  const { message } = noSuchBowler();
  throw new Problem("not-found", `${pointer}: ${message}`, { errors: [{ pointer, detail: message }] });
}

function editRegular(
  services: Services,
  request: ApiRequest & { readonly subject: NamedBowler },
  edit: (bowler: NamedBowler) => NamedBowler,
): Promise<Reply<Bowler>> {
  return retryLostRaces(services, async (tryWrite, isFirst) => {
    const bowler = isFirst ? request.subject : await findBowler(services, request.subject.id);
    const edited = edit(bowler);
    // A retry finds its change in place already, and its If-Match is out of date only because of its own first attempt.
    if (edited.name === bowler.name && edited.note === bowler.note) return versioned(shownToAlley(bowler));
    requireVersionOf("bowler", shownToAlley(bowler), request);
    const saved = await tryWrite(() => saveChangedBowler(services, edited));
    return saved ? versioned(shownToAlley({ ...edited, version: bowler.version + 1 })) : LOST_RACE;
  });
}

function shownToAlley(bowler: BowlerRecord): Bowler {
  return { ...shownBowler(bowler), note: bowler.note };
}

// The tombstone hides the bowler at once. If the request dies before the rest is removed, a retry finishes it.
async function removeBowler(services: Services, { id, alley = "", created: at }: BowlerRecord): Promise<void> {
  await saveBowlerTombstone(services, id);
  await removeHistory(services, id);
  await removeListing(services, { owner: alley, list: "bowler", at, id });
}
