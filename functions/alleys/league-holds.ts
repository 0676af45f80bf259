// Keeps the agenda's copy of what an alley's leagues hold. The write to a league's own item decides a change of schedule.
//
// 1. Before that write, the league claims the nights that it is about to gain. The claim is a write to the agenda, so a
//    booking that races it either is seen or loses.
// 2. After that write, the request or the stream copies the league's nights to the agenda, and drops the claim.
//
// If the request dies before the league's write, its claim lapses.

import type { Reservation, Span } from "../../domain/alley/bookings.ts";
import {
  firstDateAround,
  type HeldNight,
  judgeHold,
  judgeRoomForHolds,
  type LeagueHold,
  nightsDuring,
} from "../../domain/alley/league-holds.ts";
import { internalChange } from "../keeper/changes.ts";
import { allowed } from "../problem.ts";
import type { Store } from "../services.ts";
import { type Agenda, type AgendaLeague, loadAgenda, rewriteAgenda } from "./agenda.ts";
import { type AlleyRecord, findAlley, loadAlley } from "./alley.ts";

/** Far longer than a request lasts, so that the stream has time to follow a league whose request died after its write. */
const CLAIM_MS = 10 * 60_000;

/** A league as it is stored now. */
export interface LeagueNow {
  /** The version of its item. */
  readonly version: number;
  /** Absent if it is deleted, or has no night to come. */
  readonly entry?: AgendaLeague;
}

interface Claim {
  readonly wanted: LeagueHold;
  readonly before?: LeagueHold;
  /** The version of the league's item that the change was decided on. */
  readonly version: number;
}

/** Returns what the leagues hold, and what they have claimed. */
export function holdsIn({ leagues = [], claims = [] }: Agenda, now: number): LeagueHold[] {
  return [...leagues, ...claims.filter(({ lapsesAt }) => lapsesAt > now)].flatMap(({ hold }) => hold ?? []);
}

/** Returns the leagues' nights that overlap the span and are not over. */
export function heldDuring(agenda: Agenda, span: Span, alley: AlleyRecord, now: number): HeldNight[] {
  return nightsDuring(holdsIn(agenda, now), { from: Math.max(span.from, now), until: span.until }, alley);
}

/** Returns the bookings and the leagues' nights that are present or to come. */
export function reservationsAhead(agenda: Agenda, alley: AlleyRecord, now: number): Reservation[] {
  const bookings = agenda.bookings.filter(({ until }) => until > now);
  return [...bookings, ...heldDuring(agenda, { from: now, until: Infinity }, alley, now)];
}

/** Throws `lane-busy` if the league would take a lane from a booking or another league. Call `followLeague` afterwards. */
export async function claimNights(services: Store, alleyId: string, claim: Claim): Promise<void> {
  const { wanted: hold, version } = claim;
  await rewriteAgenda(services, alleyId, unrepeatedChange(services, "claim", hold.id), async (agenda) => {
    const [alley, now] = [await findAlley(services, alleyId), services.now()];
    const others = reservationsAhead(agenda, alley, now).filter(({ id }) => id !== hold.id);
    allowed(judgeHold(claim, others, alley, now));
    allowed(judgeRoomForHolds([...holdsIn(agenda, now), hold]));
    const open = agenda.claims?.filter(({ lapsesAt }) => lapsesAt > now) ?? [];
    return { ...agenda, claims: [...open, { hold, version, lapsesAt: now + CLAIM_MS }] };
  });
}

/** Makes the agenda agree with a league, which `load` reads. It writes nothing if they agree already. */
export async function followLeague(
  services: Store,
  alley: string,
  id: string,
  load: () => Promise<LeagueNow>,
): Promise<void> {
  const follow = async (agenda: Agenda): Promise<Agenda> =>
    withLeague(agenda, id, await load(), services.now());
  const agenda = await loadAgenda(services, alley);
  if ((await follow(agenda)) === agenda) return;
  await rewriteAgenda(services, alley, unrepeatedChange(services, "follow", id), follow);
  // Check again. Another request may have changed the league back before our write. It would have found the agenda in
  // agreement and written nothing, so our write would have left the agenda wrong.
  if (await loadAlley(services, alley)) await followLeague(services, alley, id, load);
}

// A claim has done its work once the league's item is past its version: either its write is in `entry`, or it can no
// longer succeed.
function withLeague(agenda: Agenda, id: string, { version, entry }: LeagueNow, now: number): Agenda {
  const { leagues = [], claims = [], leaguesVersion = 0 } = agenda;
  const isDone = (claim: (typeof claims)[number]): boolean => claim.hold.id === id && claim.version < version;
  const isSame = leagues.find((league) => league.id === id)?.digest === entry?.digest;
  if (isSame && !claims.some(isDone)) return agenda;
  const others = leagues.filter((league) => league.id !== id && league.lastDate >= firstDateAround(now));
  return {
    ...agenda,
    leagues: entry ? [...others, entry] : others,
    claims: claims.filter((claim) => !isDone(claim) && claim.lapsesAt > now),
    leaguesVersion: leaguesVersion + 1,
  };
}

// These writes are safe to repeat, and must not be skipped as repeats, so each has a key of its own.
function unrepeatedChange({ now, random }: Store, step: string, league: string) {
  return internalChange(step, `${league} ${now()} ${random(2 ** 30)}`);
}
