// The endpoints that add to, read and remove from an alley's waiting list.

import { decideWaiting, judgeArrival } from "../../domain/alley/waiting-list.ts";
import { ALLEY_GATE } from "../alleys/alley.ts";
import { changeWaitingList, loadWaitingList, type StoredEntry, WAITING_LIST } from "../alleys/waiting-list.ts";
import { guarded } from "../http/endpoint.ts";
import { slicePage } from "../http/paging.ts";
import { created, deleted, json } from "../http/replies.ts";
import { changeOf, creationOf } from "../http/request.ts";
import { keyReused, sinceDeleted } from "../keeper/changes.ts";
import { allowed, Problem } from "../problem.ts";
import { parseMoment } from "../time.ts";
import type { WaitingEntry } from "./answers.ts";
import * as routes from "./contract.ts";

export const addWaiting = /* @__PURE__ */ guarded(routes.addWaiting, ALLEY_GATE, async (request, services) => {
  const { subject: alley, body } = request;
  const creation = creationOf(request);
  const { id } = creation.credentials;
  const given = body.since === undefined ? undefined : parseMoment(body.since);
  const { value, replayed } = await changeWaitingList(services, alley.id, creation, (list) => {
    const earlier = list.find((entry) => entry.id === id);
    if (earlier && earlier.request !== creation.stamp.request) throw keyReused();
    if (earlier) return list;
    const since = allowed(judgeArrival(list, services.now(), given));
    return allowed(decideWaiting(list, { ...body, id, since, request: creation.stamp.request }));
  });
  const entry = value.find((each) => each.id === id);
  if (!entry) throw sinceDeleted();
  return created({ value: shown(entry), replayed }, `/v1/alleys/${alley.id}/waiting`);
});

export const listWaiting = /* @__PURE__ */ guarded(
  routes.listWaiting,
  ALLEY_GATE,
  async ({ subject: { id }, query }, services) => {
    const list = { partition: id, prefix: WAITING_LIST };
    const { items, next } = slicePage(await loadWaitingList(services, id), rankOf, list, query);
    return json({ items: items.map(shown), next });
  },
);

export const removeWaiting = /* @__PURE__ */ guarded(
  routes.removeWaiting,
  ALLEY_GATE,
  async (request, services) => {
    const { subject: alley, params } = request;
    const removal = await changeWaitingList(services, alley.id, changeOf(request), (list) => {
      const rest = list.filter(({ id }) => id !== params.entryId);
      if (rest.length < list.length) return rest;
      throw new Problem(
        "not-found",
        "That party is not on the waiting list. It may have been seated or removed.",
      );
    });
    return deleted(removal);
  },
);

/** A page begins with the highest rank, so an earlier time must give a higher one. */
function rankOf({ since, id }: StoredEntry): string {
  return `${Number.MAX_SAFE_INTEGER - since}#${id}`;
}

function shown({ id, name, players, since }: StoredEntry): WaitingEntry {
  return { id, name, players, since: new Date(since).toISOString() };
}
