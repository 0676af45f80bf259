// How much traffic a deployment accepts: each route's throttle, and the table's maximum throughput.
//
// The rates decide what a day of abuse can cost, and the bursts absorb a league night's rushes. So the default
// rates are low and the bursts are large. bench/strangers.ts prices such a day, and bench/night.ts replays such a
// night.

import { ROUTES } from "../../functions/entry/api/routes.ts";
import { type Route, routeKey } from "../../functions/http/route.ts";
import { LIVE_ROUTES } from "../../functions/live/socket.ts";
import { ASSETS, PAGE_ROUTES } from "../../functions/page/contract.ts";
import type { PinfallOptions } from "./options.ts";

export interface Throttle {
  readonly rateLimit: number;
  readonly burstLimit: number;
}

/** The throttles of one API. `routes` has the routes with settings of their own, by route key. */
export interface StageThrottles {
  readonly others: Throttle;
  readonly routes: Readonly<Record<string, Throttle>>;
}

export interface TableLimits {
  readonly maxReadRequestUnits: number;
  readonly maxWriteRequestUnits: number;
}

/** The default of each route of a kind, for all callers together. */
const DEFAULTS = {
  /** API Gateway may count pushes against the WebSocket stage's own throttle, which no route uses. */
  push: { rateLimit: 500, burstLimit: 1200 },
  // Every phone in an alley may call the routes of the next four kinds at once. An AWS account allows a burst
  // of at most 5,000 by default.
  poll: { rateLimit: 12, burstLimit: 5000 },
  asset: { rateLimit: 6, burstLimit: 5000 },
  summary: { rateLimit: 3, burstLimit: 5000 },
  season: { rateLimit: 0.5, burstLimit: 2500 },
  ball: { rateLimit: 2, burstLimit: 1200 },
  light: { rateLimit: 2, burstLimit: 1200 },
  frequent: { rateLimit: 0.1, burstLimit: 1200 },
  create: { rateLimit: 0.05, burstLimit: 1200 },
  rare: { rateLimit: 0.015, burstLimit: 1000 },
} satisfies Record<string, Throttle>;

type Kind = keyof typeof DEFAULTS;

const TABLE_UNITS = { reads: 3000, writes: 500 };

/** A table's maximum must be below DynamoDB's default quota of 40,000. */
export const MAX_TABLE_UNITS = 39_999;

// CloudFormation never removes a route's settings from a stage. So a route that had its own throttle in any
// release must always have one. If it were left to the stage's default, it would keep the old release's limits.
const NAMED_KINDS: readonly (readonly [Kind, readonly Route[]])[] = [
  ["poll", [ROUTES.getGame, ROUTES.getLane]],
  ["summary", [ROUTES.getBoard, ROUTES.getSeries, ROUTES.getMyGame]],
  ["ball", [ROUTES.bowl, ROUTES.bowlBatch, ROUTES.bowlOnLane]],
  ["light", [ROUTES.getHealth, ROUTES.score, ROUTES.nameHand]],
  ["season", [ROUTES.getLeague, ROUTES.getStandings, ROUTES.getWeek, ROUTES.getMember]],
  ["frequent", [ROUTES.getAlley, ROUTES.listBookings, ROUTES.listWaiting, ROUTES.getMyStats]],
  ["frequent", [ROUTES.getFeedsBalls, ROUTES.reportHeldBalls]],
  ["frequent", [ROUTES.takeBack, ROUTES.correctFrame, ROUTES.roll, ROUTES.setScores, ROUTES.setNight]],
];

/** These take no token and read a whole floor, series or season, so they get only a tenth of `rateLimit`. */
const WIDE_READS: readonly Route[] = [
  ROUTES.getBoard,
  ROUTES.getSeries,
  ROUTES.getStandings,
  ROUTES.getWeek,
  ROUTES.getMember,
];

export function httpThrottlesOf(options: PinfallOptions): StageThrottles {
  const api = Object.values<Route>(ROUTES)
    .filter((route) => kindOf(route) !== "rare")
    .map((route) => [routeKey(route), apiThrottleOf(route, options)]);
  const page = PAGE_ROUTES.map((route) => [
    routeKey(route),
    throttleOf(route.path.startsWith(`/${ASSETS}/`) ? "asset" : "light", options),
  ]);
  return { others: throttleOf("rare", options), routes: Object.fromEntries([...api, ...page]) };
}

export function liveThrottlesOf(options: PinfallOptions): StageThrottles {
  const [each, pushes] = [throttleOf("light", options), throttleOf("push", { scale: options.scale })];
  return {
    others: {
      rateLimit: Math.max(each.rateLimit, pushes.rateLimit),
      burstLimit: Math.max(each.burstLimit, pushes.burstLimit),
    },
    routes: Object.fromEntries(LIVE_ROUTES.map((route) => [route, each])),
  };
}

/**
 * The maximum grows in proportion to the API's throttles. It does not shrink with them, because a single request and
 * the stream's work after it can need a thousand units.
 */
export function tableLimitsOf(options: PinfallOptions): TableLimits {
  const growth = Math.max(1, totalRateOf({ ...options, closed: false }) / totalRateOf({}));
  const grown = (units: number): number => Math.min(Math.round(units * growth), MAX_TABLE_UNITS);
  return {
    maxReadRequestUnits: options.tableReadLimit ?? grown(TABLE_UNITS.reads),
    maxWriteRequestUnits: options.tableWriteLimit ?? grown(TABLE_UNITS.writes),
  };
}

export function throttleAt({ routes, others }: StageThrottles, key: string): Throttle {
  return routes[key] ?? others;
}

/** Returns a stage's `RouteSettings`. Each has both figures, because API Gateway takes a missing one as 0. */
export function routeSettingsOf({ routes }: StageThrottles): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(routes).map(([key, { rateLimit, burstLimit }]) => [
      key,
      { ThrottlingRateLimit: rateLimit, ThrottlingBurstLimit: burstLimit },
    ]),
  );
}

function kindOf(route: Route): Kind {
  const [named] = NAMED_KINDS.find(([, routes]) => routes.includes(route)) ?? [];
  return named ?? (route.lambda === "create" ? "create" : "rare");
}

function totalRateOf(options: PinfallOptions): number {
  return Object.values<Route>(ROUTES).reduce((sum, route) => sum + apiThrottleOf(route, options).rateLimit, 0);
}

function apiThrottleOf(route: Route, options: PinfallOptions): Throttle {
  const general = throttleOf(kindOf(route), options);
  if (options.closed) return general;
  if (route.lambda === "create") return createThrottleOf(general, options);
  return options.rateLimit && WIDE_READS.includes(route)
    ? { ...general, rateLimit: general.rateLimit / 10 }
    : general;
}

function throttleOf(kind: Kind, { closed, scale = 1, rateLimit, burstLimit }: PinfallOptions): Throttle {
  if (closed) return { rateLimit: 0, burstLimit: 0 };
  if (rateLimit) return { rateLimit, burstLimit: burstLimit ?? Math.ceil(2 * rateLimit) };
  const usual = DEFAULTS[kind];
  // The rounding keeps a figure such as 0.15000000000000002 out of the template.
  return {
    rateLimit: Number((usual.rateLimit * scale).toPrecision(6)),
    burstLimit: burstLimit ?? usual.burstLimit,
  };
}

function createThrottleOf(general: Throttle, options: PinfallOptions): Throttle {
  const given = options.createRateLimit ?? (options.rateLimit && Math.min(5, options.rateLimit));
  const burstLimit = given ? Math.min(Math.ceil(4 * given), general.burstLimit) : general.burstLimit;
  return { rateLimit: given ?? general.rateLimit, burstLimit: options.createBurstLimit ?? burstLimit };
}
