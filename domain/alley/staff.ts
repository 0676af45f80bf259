// The roles of those who work at an alley, and what each may do. The service and the page both ask this table.

export const STAFF_ROLES = ["desk", "manager"] as const;

/** Each role may do all that those before it may. The `owner` is whoever has the alley's own token. */
export const ALLEY_ROLES = [...STAFF_ROLES, "owner"] as const;

export type StaffRole = (typeof STAFF_ROLES)[number];
export type AlleyRole = (typeof ALLEY_ROLES)[number];

/** For each ability, the lowest role that has it, and the words for it in a refusal. */
const ABILITIES = {
  runFloor: ["desk", "run the lanes and their games"],
  /** Adding a regular, and mending their name. */
  editRegulars: ["desk", "add or rename a regular"],
  /**
   * The date, pairings, lineups, matches and scores of a week that is in the schedule already. Also adding a member, as
   * a substitute may come on the night.
   */
  runLeagueNight: ["desk", "run a league's night"],
  deleteGame: ["manager", "delete a game"],
  deleteRegular: ["manager", "delete a regular"],
  /** An import can replace games, and undoing one deletes them. */
  importGames: ["manager", "import games"],
  createLeague: ["manager", "create a league"],
  editLeague: [
    "manager",
    "change a league's name, rules or roster, make its schedule, add a week, invite its members, or keep its dues",
  ],
  replaceLeagueToken: ["manager", "give a league a new token"],
  deleteLeague: ["manager", "delete a league"],
  createPinsetterToken: ["manager", "make a pinsetter's token"],
  changeSettings: ["manager", "change the alley's settings"],
  readLog: ["manager", "read the alley's log"],
  /** Listing the staff, and adding and removing those who have the desk role. */
  manageStaff: ["manager", "see, add or remove staff"],
  manageManagers: ["owner", "add or remove a manager"],
  replaceAlleyToken: ["owner", "replace the alley's token"],
  deleteAlley: ["owner", "delete the alley"],
} as const satisfies Record<string, readonly [AlleyRole, string]>;

export type Ability = keyof typeof ABILITIES;

/** Returns whether somebody who has `role` at an alley has the ability. */
export function may(role: AlleyRole, ability: Ability): boolean {
  return ALLEY_ROLES.indexOf(role) >= ALLEY_ROLES.indexOf(ABILITIES[ability][0]);
}

/** Returns the ability that it takes to add or remove a member of staff who has `role`. */
export function abilityToManage(role: StaffRole): "manageStaff" | "manageManagers" {
  return role === "manager" ? "manageManagers" : "manageStaff";
}

/** Needs an ability that the desk role lacks. Returns a sentence that says which roles have it. */
export function whoMay(ability: Ability): string {
  const [lowest, words] = ABILITIES[ability];
  return `Only the alley's owner ${lowest === "owner" ? "" : "or a manager "}can ${words}.`;
}
