// Who may do what, and the one place that checks it. A route names a row of the table as its `access`.

import { type Ability, type AlleyRole, may, whoMay } from "../../domain/alley/staff.ts";
import { Problem } from "../problem.ts";

/** How a caller is related to the game, alley, league or account that a request names. */
export type Role =
  /** Has no credential that is valid for it. */
  | "stranger"
  /** Has the credential that this deployment requires for creating things. Some deployments require none. */
  | "creator"
  /** Has a game's `token`, or is the account that created the game. */
  | "owner"
  /** Has a game's `scorerToken`, or a token from an invitation to the whole game. */
  | "scorer"
  /** Has a token from an invitation for one player, or is the account that claimed that player. */
  | "player"
  /** Has an account's token, or a JWT from the deployment's issuer. */
  | "account"
  /** Sent no credential, on a route that needs none. */
  | "visitor"
  /** Has a lane's token. */
  | "pinsetter"
  /** Has a league's token. At one of the league's games, that token makes the caller an `owner` instead. */
  | "secretary"
  /** Has the token of the alley that it is or belongs to, or the token of a member of that alley's staff. */
  | "alley";

/** Identifies a lasting credential: an alley's token, a member of its staff, or a league's token. */
export interface Credential {
  /** Its serial number at its alley, or in `league`. */
  readonly serial: number;
  readonly league?: string;
  readonly isDesk?: true;
}

export interface Caller {
  readonly role: Role;
  /** For the role `player`: the seat that the caller may score for. A seat is one person through a series. */
  readonly seat?: number;
  /**
   * A stable value to derive secrets from, for a caller whose token changes between requests, as a JWT does.
   */
  readonly secret?: string;
  /** The caller runs what the game belongs to, as an alley's desk or a league's secretary does. */
  readonly isOrganiser?: boolean;
  /** The credential that the caller has, or that made their invitation. Whatever the caller makes ends with it. */
  readonly credential?: Credential;
  /** The role at an alley that limits the caller: their own, or that of whoever started their game. */
  readonly alleyRole?: AlleyRole;
  readonly staffId?: string;
  /** Who the caller is at an alley, for its log. A bowler has none. */
  readonly who?: {
    readonly role: "owner" | "manager" | "desk" | "secretary" | "operator";
    readonly name?: string;
  };
}

export const STRANGER: Caller = { role: "stranger" };

export interface Permission {
  readonly roles: readonly Role[];
  /** The error message for a caller with any other role. */
  readonly refusal: string;
  /** What a caller who has an `alleyRole` must also be able to do. */
  readonly ability?: Ability;
}

const AT_ALLEY = {
  roles: ["alley"],
  refusal:
    "This takes the alley's token, or a member of staff's. It may have been replaced, or the member removed.",
} as const;

const IN_LEAGUE = {
  roles: ["secretary", "alley"],
  refusal: "This takes the league's token, or its alley's. It may have been replaced.",
} as const;

const WHOLE_GAME = {
  roles: ["owner", "scorer", "alley"],
  refusal: "This token is not for this game, or not for the whole of it. Send its token or its scorerToken.",
  ability: "runFloor",
} as const;

export const PERMISSIONS = {
  create: {
    roles: ["creator"],
    refusal: "On this deployment, creating takes the operator's secret as the token.",
  },
  bowl: {
    roles: ["owner", "scorer", "alley", "player"],
    refusal:
      "This token is not for this game, or its invitation has ended. Send the game's token or its scorerToken, or join with a new code.",
    ability: "runFloor",
  },
  score: WHOLE_GAME,
  /** It is apart from `score` because a series whose starter's access has ended may still go on to its next game. */
  next: WHOLE_GAME,
  own: {
    roles: ["owner", "alley"],
    refusal: "This takes the token of the game's owner, or of its alley. A scorerToken cannot.",
    ability: "runFloor",
  },
  delete: {
    roles: ["owner", "alley"],
    refusal: "Deleting a game takes its owner's token. A scorerToken cannot, and nor can a guest's account.",
    ability: "deleteGame",
  },
  desk: { ...AT_ALLEY, ability: "runFloor" },
  editRegulars: { ...AT_ALLEY, ability: "editRegulars" },
  deleteRegular: { ...AT_ALLEY, ability: "deleteRegular" },
  createLeague: { ...AT_ALLEY, ability: "createLeague" },
  createPinsetterToken: { ...AT_ALLEY, ability: "createPinsetterToken" },
  changeSettings: { ...AT_ALLEY, ability: "changeSettings" },
  readLog: { ...AT_ALLEY, ability: "readLog" },
  manageStaff: { ...AT_ALLEY, ability: "manageStaff" },
  manageManagers: { ...AT_ALLEY, ability: "manageManagers" },
  replaceAlleyToken: { ...AT_ALLEY, ability: "replaceAlleyToken" },
  deleteAlley: { ...AT_ALLEY, ability: "deleteAlley" },
  league: { ...IN_LEAGUE, ability: "editLeague" },
  runLeagueNight: { ...IN_LEAGUE, ability: "runLeagueNight" },
  replaceLeagueToken: { ...IN_LEAGUE, ability: "replaceLeagueToken" },
  deleteLeague: { ...IN_LEAGUE, ability: "deleteLeague" },
  me: {
    roles: ["account"],
    refusal: "This token opens no account. It may have been replaced, or the account deleted.",
  },
  import: {
    roles: ["account", "alley"],
    refusal:
      "This takes the credential of the account, or the token of the alley, whose imports these are. It may have been replaced.",
    ability: "importGames",
  },
  join: {
    roles: ["account", "visitor"],
    refusal: "Joining takes an account's credential, or none.",
  },
  pinsetter: {
    roles: ["pinsetter"],
    refusal:
      "This takes the lane's own token. It may have been replaced, or have ended when the lane was removed, or with the access of whoever made it.",
  },
} as const satisfies Record<string, Permission>;

export type Guarded = keyof typeof PERMISSIONS;

/** A route that is open to `anyone` either stores nothing or takes an id that cannot be guessed. */
export type Access = Guarded | "anyone";

/**
 * Whether a request without a token can be refused at once. Creating is excluded, as only some deployments
 * require a token for it.
 */
export function needsToken(access: Access): boolean {
  return !["anyone", "create", "join"].includes(access);
}

/**
 * Throws `wrong-token` unless the caller's role has this access. An endpoint calls it directly only when one
 * field of its request needs a higher permission than the route does.
 */
export function requirePermission(caller: Caller, access: Guarded): void {
  const { roles, ability }: Permission = PERMISSIONS[access];
  if (!roles.includes(caller.role)) throw wrongToken(access);
  if (ability) requireAbility(caller, ability);
}

/** For a field that takes more than the rest of its request. The refusal names it, as the token itself is good. */
export function requireDeskFor(caller: Caller, field: string): void {
  if (caller.role !== "alley")
    throw new Problem("wrong-token", `Only the alley's token, or a member of staff's, may send "${field}".`);
  requirePermission(caller, "desk");
}

/** Throws `wrong-token` if the caller is limited by a role at an alley, and that role lacks the ability. */
export function requireAbility({ alleyRole }: Caller, ability: Ability): void {
  if (alleyRole && !may(alleyRole, ability)) throw new Problem("wrong-token", whoMay(ability));
}

export function wrongToken(access: Guarded): Problem {
  return new Problem("wrong-token", PERMISSIONS[access].refusal);
}

export function missingToken(): Problem {
  return new Problem("missing-token", "Send your token in the header Authorization: Bearer <token>.");
}
