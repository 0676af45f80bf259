// Changes an alley's name, time zone, scoring and number of lanes. The write to the alley's item decides, and its floor then
// gains or loses lanes to match.

import { judgeLanesStayBooked, lastBookedLane } from "../../domain/alley/bookings.ts";
import { decideLaneCount, type Floor } from "../../domain/alley/floor.ts";
import { judgeName } from "../../domain/names.ts";
import type { Caller } from "../access/permissions.ts";
import { guarded } from "../http/endpoint.ts";
import { versioned } from "../http/replies.ts";
import { type ApiRequest, ifMatchAllows, requireVersionOf } from "../http/request.ts";
import { internalChange, LOST_RACE, retryLostRaces } from "../keeper/changes.ts";
import { allowed, Problem } from "../problem.ts";
import type { Services, Store } from "../services.ts";
import type { Consumer } from "../table/stream.ts";
import { fenceAgenda, loadAgenda } from "./agenda.ts";
import {
  ALLEY,
  ALLEY_GATE,
  type AlleyRecord,
  alleyIn,
  findAlley,
  loadAlley,
  saveAlleySettings,
} from "./alley.ts";
import type { Alley } from "./answers.ts";
import type { AlleyChanges } from "./contract.ts";
import * as routes from "./contract.ts";
import { changeFloor, linkLanes, loadOrCreateFloor } from "./floor.ts";
import { showAlley } from "./lanes.ts";
import { reservationsAhead } from "./league-holds.ts";
import { writeLog } from "./log.ts";

export const changeAlley = /* @__PURE__ */ guarded(
  routes.changeAlley,
  ALLEY_GATE,
  async (request, services) => {
    const { subject, caller, body } = request;
    let before = subject;
    const changed = await retryLostRaces(services, async (tryWrite, isFirst) => {
      const alley = isFirst ? subject : await findAlley(services, subject.id);
      // A retry finds its settings in place already, and its If-Match is out of date only because of its own first attempt.
      if (hasSettings(alley, body)) return alley;
      await requireAlleyVersion(services, alley, request);
      before = alley;
      const wanted = await judgeSettings(services, alley, body);
      return (await tryWrite(() => saveAlleySettings(services, wanted))) ? wanted : LOST_RACE;
    });
    if (changed.settingsVersion !== undefined)
      await writeLog(services, subject.id, caller, {
        action: "settings-changed",
        settings: settingsChanged(before, changed, body),
        once: String(changed.settingsVersion),
      });
    await fitFloor(services, changed);
    const shown = await alleyWithLanes(services, await findAlley(services, subject.id), caller);
    if (shown.laneCount > changed.laneCount && shown.version > changed.version && body.laneCount)
      throw laneTaken(shown);
    return versioned(shown);
  },
);

/** Fits the floor to an alley's changed settings, in case the request that changed them died. */
export const SETTINGS_FOLLOW_UP: Consumer<Store> = {
  handles: ({ sk, settings, title }) => sk?.S === ALLEY && settings !== undefined && title !== undefined,
  consume: (item, services) => fitFloor(services, alleyIn(item)),
};

export async function alleyWithLanes(services: Services, alley: AlleyRecord, caller: Caller): Promise<Alley> {
  return showAlley(services, alley, (await loadOrCreateFloor(services, alley)).state, caller);
}

export async function requireAlleyVersion(
  services: Services,
  alley: AlleyRecord,
  request: ApiRequest & { readonly caller: Caller },
): Promise<void> {
  if (!ifMatchAllows(request.headers, alley.version))
    requireVersionOf("alley", await alleyWithLanes(services, alley, request.caller), request);
}

function hasSettings(alley: AlleyRecord, changes: AlleyChanges): boolean {
  return Object.entries(changes).every(([field, value]) => alley[field as keyof AlleyChanges] === value);
}

// A retry whose first attempt died before it was logged sees no difference, so it logs all that it asked for.
function settingsChanged(before: AlleyRecord, after: AlleyRecord, asked: AlleyChanges): AlleyChanges {
  const fields = Object.keys(asked) as (keyof AlleyChanges)[];
  const changed = fields.filter((field) => before[field] !== after[field]);
  return Object.fromEntries((changed.length > 0 ? changed : fields).map((field) => [field, after[field]]));
}

/** Returns the alley as it will be. It throws, with nothing written, if a lane that would go has a game or is reserved. */
async function judgeSettings(services: Store, alley: AlleyRecord, changes: AlleyChanges): Promise<AlleyRecord> {
  const { laneCount = alley.laneCount, timeZone = alley.timeZone, scoring = alley.scoring } = changes;
  const name = changes.name === undefined ? alley.name : allowed(judgeName(changes.name));
  const floor = await loadOrCreateFloor(services, alley);
  allowed(decideLaneCount(floor.state, laneCount, floor.version));
  if (laneCount < alley.laneCount) {
    const reserved = reservationsAhead(
      await loadAgenda(services, alley.id),
      { ...alley, timeZone },
      services.now(),
    );
    allowed(judgeLanesStayBooked(reserved, { laneCount, timeZone }, services.now()));
  }
  const version = alley.version + 1;
  const mostLanes = Math.max(alley.mostLanes, laneCount);
  return { ...alley, name, timeZone, scoring, laneCount, mostLanes, version, settingsVersion: version };
}

/**
 * Gives the floor as many lanes as the alley has now. Suppose that a game or a booking took a lane in the moment after
 * its removal was allowed. It keeps the lane, and the alley goes back to the floor's number of lanes.
 */
async function fitFloor(services: Store, { id, settingsVersion }: AlleyRecord): Promise<void> {
  const known = settingsVersion === undefined ? undefined : await loadAlley(services, id);
  if (!known) return;
  // The floor is written even if it fits. That fails the write of a slower call, which read an older number of lanes.
  await changeFloor(services, known, internalChange("fit", String(settingsVersion)), (floor, { version }) =>
    fitted(services, id, floor, version),
  );
}

async function fitted(services: Store, id: string, floor: Floor, floorVersion: number): Promise<Floor> {
  const alley = await loadAlley(services, id);
  if (!alley) return floor;
  const ruling = decideLaneCount(floor, alley.laneCount, floorVersion);
  const agenda = alley.laneCount < alley.mostLanes && (await fenceAgenda(services, id, alley.version));
  // A schedule may name lanes that the alley never had. Only those that are still on the floor are held.
  const reserved = agenda
    ? reservationsAhead(agenda, { ...alley, laneCount: floor.length }, services.now())
    : [];
  const booked = lastBookedLane(reserved, services.now());
  if (ruling.ok && booked <= alley.laneCount) {
    await linkLanes(services, alley, floor.length);
    return ruling.value;
  }
  const version = alley.version + 1;
  const laneCount = Math.max(floor.length, booked);
  await saveAlleySettings(services, { ...alley, laneCount, version, settingsVersion: version });
  return floor;
}

function laneTaken({ laneCount }: Alley): Problem {
  return new Problem(
    "lane-busy",
    `A lane was taken while it was being removed, so the alley has ${laneCount} lanes. Any other change was saved.`,
  );
}
