// Builds and reads the page's addresses. They are URL fragments, which a browser never sends, so the tokens in
// them stay out of server logs.

export const ADDRESSES = {
  home: "#/",
  newGame: "#/new",
  myLeagues: "#/leagues",
  desk: "#/desk",
  openDeskWith: (id: string, token: string) => `#/desk/${id}/link/${token}`,
  deskPage: (page: "bookings" | "games" | "lineage" | "staff" | "log") => `#/desk/${page}`,
  past: "#/past",
  pastSaved: (outboxId: string) => `#/past/${outboxId}`,
  importInto: (owner: "account" | "desk") => `#/import/${owner}`,
  account: "#/account",
  signIn: (token: string) => `#/account/${token}`,
  watch: (id: string) => `#/games/${id}`,
  overhead: (id: string) => `#/games/${id}/overhead`,
  score: (id: string) => `#/games/${id}/score`,
  /**
   * `watch`, `overhead` and `score` move on when the series' next game starts. `review` and `correct` stay on
   * one game.
   */
  review: (id: string) => `#/games/${id}/review`,
  correct: (id: string) => `#/games/${id}/correct`,
  /**
   * Corrects the game that has this `number` in the series of `id`. A game that the server has not stored yet
   * has no id of its own, so this is its only address.
   */
  correctNumbered: (id: string, number: number) => `#/games/${id}/correct/${number}`,
  scoreWith: (id: string, scorerToken: string) => `#/games/${id}/score/${scorerToken}`,
  join: (code: string) => `#/join/${code}`,
  pickName: (id: string) => `#/games/${id}/name`,
  lane: (laneId: string) => `#/lanes/${laneId}`,
  board: (boardId: string) => `#/boards/${boardId}`,
  bowler: (id: string) => `#/bowlers/${id}`,
  league: (id: string) => `#/leagues/${id}`,
  /** Without a number, it shows the latest week that has scores. league/addresses.ts has a league's other pages. */
  leagueWeek: (id: string, week?: number) => `#/leagues/${id}/weeks${week ? `/${week}` : ""}`,
  memberCode: "#/member",
  claimMember: (code: string, league: string, member: number) => `#/member/${code}/${league}/${member}`,
  secretary: "#/secretary",
  newLeagueAtDesk: "#/secretary/desk",
  runLeague: (id: string) => `#/secretary/${id}`,
  runLeagueWith: (id: string, token: string) => `#/secretary/${id}/link/${token}`,
  secretaryTab: (id: string, view: "scores" | "lanes" | "roster" | "schedule" | "dues" | "settings") =>
    `#/secretary/${id}/${view}`,
  leagueLanes: (id: string, week: number) => `#/secretary/${id}/lanes/${week}`,
} as const;

export interface Address {
  readonly collection: string;
  readonly id: string;
  readonly view: string;
  /** The fourth part, such as the token of a scoring link, or the number of a game or a week. */
  readonly detail: string;
}

/** Splits "#/collection/id/view/detail". A missing part is "". */
export function readAddress(fragment: string): Address {
  const [collection = "", id = "", view = "", detail = ""] = fragment.replace(/^#\/?/, "").split("/");
  return { collection, id, view, detail };
}

/** Changes the address bar, and leaves the screen as it is. */
export function showAddress(address: string): void {
  history.replaceState(history.state, "", address);
}

/** Goes to another screen, in place of this one in the browser's history, so that Back does not return here. */
export function replaceScreen(fragment: string): void {
  location.replace(fragment);
}
