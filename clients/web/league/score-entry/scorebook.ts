// One week's scores on this device: what the server has, what has been typed over that, and the saving of what
// was typed.

import { type Conflict, type Merge, mergeScores, type Settlement } from "../../../../domain/league/merging.ts";
import type { Scores, TeamScores } from "../../../../domain/league/scores.ts";
import {
  type League,
  type LeagueTicket,
  type Match,
  type MatchSide,
  type NewScores,
  PinfallError,
  type Week,
} from "../../../client/index.ts";
import { uniqueKey } from "../../../client/keys.ts";
import { hasStatus, isUnanswered } from "../../shared/controls/attempt.tsx";
import type { Device } from "../../shared/device.ts";
import { sendSaved } from "../../shared/saved-request.ts";
import type { Slot } from "../../shared/store.ts";
import {
  awaitsSubstitute,
  type Card,
  isSameScores,
  looksSame,
  NO_SCORES,
  requestOf,
  startingLineup,
} from "./card.ts";
import {
  editedTeams,
  editsOnDevice,
  isUnsaved,
  type SaveRequest,
  storeEdits,
  type TeamEdit,
  type TeamEdits,
} from "./drafts.ts";

const LAST_CHANGE = "pinfall.last-change";

/**
 * A team is `typed` when it has changes that have not been sent, `waiting` when its save got no answer, and
 * `disputed` when somebody else has saved another value in a box that was changed here.
 */
export type SaveState = "saved" | "typed" | "saving" | "waiting" | "disputed";

/**
 * The scorebook reports every change through the device's store, so a component that shows it must call
 * `useStore`.
 */
export class Scorebook {
  league: League;
  week: Week;
  /** By team, why the server refused its last save. */
  readonly refusals = new Map<number, Error>();
  /**
   * The device's storage would not take the edits, so they are only in memory and are lost with this screen.
   */
  isStorageFull = false;
  readonly #device: Device;
  readonly #ticket: LeagueTicket;
  readonly #saving = new Map<number, Promise<void>>();
  #edits: TeamEdits = {};
  /**
   * The store's count of changes when `#edits` was last read. One render asks for the edits many times, and
   * should parse them once.
   */
  #readAt?: number;
  #receivedAt = 0;

  constructor(device: Device, ticket: LeagueTicket, league: League, week: Week) {
    this.#device = device;
    this.#ticket = ticket;
    this.league = league;
    this.week = week;
  }

  get edits(): TeamEdits {
    const { store } = this.#device;
    if (!this.isStorageFull && this.#readAt !== store.changes)
      this.#edits = editsOnDevice(store, this.#ticket.id, this.week.number);
    this.#readAt = store.changes;
    return this.#edits;
  }

  matchOf(team: number): Match | undefined {
    return this.week.matches.find(({ teams }) => teams.some((side) => side.team === team));
  }

  sideOf(team: number): MatchSide | undefined {
    return this.matchOf(team)?.teams.find((side) => side.team === team);
  }

  cardOf(team: number): Card {
    const { lines } = this.matchOf(team)?.lineups?.find((lineup) => lineup.team === team) ?? {};
    // A team that bowls on another day has a lineup with no lines.
    const lineup = lines?.length ? lines : undefined;
    return { league: this.league, week: this.week.number, team, lineup, ...this.scoresOf(team) };
  }

  /** Returns the scores that the team's card now counts as changed from. See `TeamEdit.known`. */
  knownOf(team: number): readonly Scores[] {
    return this.edits[team]?.known ?? [this.sideOf(team)?.entered ?? NO_SCORES];
  }

  /** Returns the boxes that were changed here, and that somebody else has saved with another value. */
  conflictsOf(team: number): readonly Conflict[] {
    const edit = this.edits[team];
    return (edit && this.#merge(team, edit)?.conflicts) ?? [];
  }

  /** Returns the scores that the team's card would have after `settle`. */
  scoresIfSettled(team: number, settlement: Settlement): Scores | undefined {
    const edit = this.edits[team];
    return edit && this.#merge(team, edit, settlement)?.scores;
  }

  /** Returns a team's scores, with any unsaved edit in place of the entered scores that the server has. */
  scoresOf(team: number): TeamScores {
    const { entered, bowled } = this.sideOf(team) ?? {};
    return { entered: this.edits[team]?.scores ?? entered, bowled };
  }

  stateOf(team: number): SaveState {
    const edit = this.edits[team];
    if (!edit) return "saved";
    if (this.#saving.has(team)) return "saving";
    if (edit.sending && isSameScores(edit.sending.scores, edit.scores)) return "waiting";
    if (this.conflictsOf(team).length > 0) return "disputed";
    return isUnsaved(edit) ? "typed" : "saved";
  }

  unsaved(): number[] {
    return editedTeams(this.edits).filter((team) => this.stateOf(team) !== "saved");
  }

  /**
   * Takes in a week from the server. Responses can arrive out of order, so where the scorebook already has a
   * higher version of a team's scores, it keeps that version. But a request that was sent after the last response arrived
   * (`askedAt` is from `performance.now()`) is believed: a server that was restored from a backup has lower versions.
   */
  receive(week: Week, askedAt = 0): void {
    const mayBeLate = askedAt <= this.#receivedAt;
    this.#receivedAt = performance.now();
    const matches = week.matches.map((match) => ({
      ...match,
      teams: match.teams.map((side) => {
        const known = this.sideOf(side.team);
        return mayBeLate && known && known.version > side.version ? known : side;
      }),
    }));
    this.week = { ...week, matches };
    for (const team of editedTeams(this.edits)) this.#catchUp(team);
    this.#device.store.notify();
  }

  /**
   * Records an unsaved edit. If it was made a while ago, as an import's preview was, pass what `knownOf` gave then,
   * so that somebody else's save since then is merged and not overwritten.
   */
  type(team: number, scores: Scores, known = this.knownOf(team)): void {
    this.refusals.delete(team);
    this.#update(team, (edit) => ({ ...edit, known, scores }));
  }

  /** Drops a team's edit, so that its card shows what the server has. */
  discard(team: number): void {
    this.refusals.delete(team);
    this.#update(team, () => undefined);
  }

  /** Answers one of the team's conflicts. The rest of both people's changes stay. */
  settle(team: number, settlement: Settlement): void {
    this.#update(team, (edit) => edit && this.#merged(team, edit, settlement));
  }

  /**
   * Saves those of `teams` that have unsaved edits. It does not reject when a save fails: see `stateOf` and
   * `refusals`.
   */
  async save(teams: readonly number[]): Promise<void> {
    const asked = this.unsaved().filter((team) => teams.includes(team));
    for (const team of asked) this.#update(team, (edit) => edit && this.#withRequest(team, edit));
    const toSend = asked.filter((team) => this.edits[team]?.sending);
    if (toSend.length > 0) this.rememberBeforeChange(toSend);
    await this.resend();
  }

  /**
   * Sends every save that has had no answer yet. The teams go one at a time, so that their requests do not race
   * each other.
   */
  async resend(): Promise<void> {
    for (const team of editedTeams(this.edits)) {
      if (!this.edits[team]?.sending || this.#saving.has(team)) continue;
      const turn = Promise.all(this.#saving.values()).then(() => this.#send(team));
      this.#saving.set(team, turn);
    }
    this.#device.store.notify();
    await Promise.all(this.#saving.values());
  }

  /**
   * Remembers these teams' saved scores for "What changed". They go in the tab's storage, because the change
   * may be made on another screen, such as a game's scoresheet.
   */
  rememberBeforeChange(teams: readonly number[]): void {
    const sides = sidesOf(this.week).filter(({ team }) => teams.includes(team));
    const before = sides.map(({ team, entered, bowled }) => [team, { entered, bowled }]);
    this.#device.store.inTab(this.#lastChangeKey()).set(before);
  }

  /** By team, the scores as they were before the last change that was made from this browser tab. */
  beforeLastChange(): Map<number, TeamScores> {
    return new Map(this.#device.store.inTab<[number, TeamScores][]>(this.#lastChangeKey()).get());
  }

  #lastChangeKey(): string {
    return `${LAST_CHANGE}.${this.#ticket.id}.${this.week.number}`;
  }

  // Returns undefined unless somebody else has saved scores for the team. This compares the entered scores and not the
  // versions, because a team's version also rises when the lanes send a total.
  #merge(team: number, { known, scores: mine }: TeamEdit, settled?: Settlement): Merge | undefined {
    const side = this.sideOf(team);
    const theirs = side?.entered ?? NO_SCORES;
    if (!side || known.some((each) => isSameScores(each, theirs))) return undefined;
    return mergeScores(
      { base: known[0] ?? NO_SCORES, mine, theirs },
      startingLineup(this.cardOf(team)),
      settled,
    );
  }

  // Returns the edit with whatever somebody else has saved, or undefined if that leaves nothing of the edit.
  #merged(team: number, edit: TeamEdit, settled?: Settlement): TeamEdit | undefined {
    const merge = this.#merge(team, edit, settled);
    if (!merge) return edit;
    const { scores, base } = merge;
    const isSpent = looksSame({ ...this.cardOf(team), entered: scores }, this.sideOf(team)?.entered);
    return isSpent ? undefined : { scores, known: [base] };
  }

  // A save that has had no answer goes first, because it may be what the other person's scores were typed over.
  #catchUp(team: number): void {
    const edit = this.edits[team];
    if (edit && !edit.sending && this.#merge(team, edit))
      this.#update(team, (latest) => latest && this.#merged(team, latest));
  }

  // Merges the edit, and adds the request that will save `toSave`. It adds none if the edit already has one for those
  // scores, or has a conflict.
  #withRequest(team: number, edit: TeamEdit, toSave = edit.scores): TeamEdit | undefined {
    if (edit.sending && isSameScores(edit.sending.scores, toSave)) return edit;
    const merges = [toSave, edit.scores].map((scores) => this.#merge(team, { ...edit, scores }));
    const merged = this.#merged(team, edit);
    if (merges.some((merge) => merge?.conflicts.length)) return edit.sending ? edit : merged;
    const scores = requestOf(merges[0]?.scores ?? toSave);
    const sending = { key: uniqueKey(), version: this.sideOf(team)?.version ?? 0, scores };
    return merged && { ...merged, known: [...merged.known, scores], sending };
  }

  async #send(team: number): Promise<void> {
    this.refusals.delete(team);
    for (let sending = this.edits[team]?.sending; sending; sending = this.edits[team]?.sending) {
      const failure = await sendSaved({
        slot: this.#slotOf(team, sending),
        request: sending,
        send: (request) => this.#put(team, request),
        isFinal: (failure) => !isUnanswered(failure),
      }).catch((error: Error) => error);
      if (isUnanswered(failure)) break;
    }
    this.#saving.delete(team);
    this.#catchUp(team);
    this.#device.store.notify();
  }

  // Returns where `sendSaved` keeps the team's request. The user may save the team again while this request is
  // in flight, so `set` does nothing once a later request has taken its place.
  #slotOf(team: number, { key }: SaveRequest): Slot<SaveRequest> {
    return {
      get: () => this.edits[team]?.sending,
      set: (sending) => this.#updateIfSending(team, key, (edit) => ({ ...edit, sending })),
    };
  }

  async #put(team: number, request: SaveRequest): Promise<void> {
    const { key, version, scores } = request;
    const night = { week: this.week.number, team, version };
    const askedAt = performance.now();
    try {
      this.receive(
        await this.#device.client.leagues.setScores(this.#ticket, night, scores as NewScores, { key }),
        askedAt,
      );
    } catch (failure) {
      if (failure instanceof PinfallError && failure.week) this.receive(failure.week, askedAt);
      if (!isUnanswered(failure)) this.#refused(team, request, failure as Error);
      throw failure;
    }
    this.#updateIfSending(team, key, (edit) => {
      const isAllSaved = isSameScores(edit.scores, scores) && !awaitsSubstitute(edit.scores);
      return isAllSaved ? undefined : { scores: edit.scores, known: [scores] };
    });
  }

  // Records why a save was refused. A refusal for a stale version is not shown: the scores are merged with
  // whatever somebody else saved, and sent again with the new version, unless the merge has a conflict.
  #refused(team: number, { key, version, scores }: SaveRequest, failure: Error): void {
    const wasStale = hasStatus(failure, 412) && (this.sideOf(team)?.version ?? 0) !== version;
    if (!wasStale) return void this.refusals.set(team, failure);
    this.#updateIfSending(team, key, (edit) =>
      this.#withRequest(team, { ...edit, sending: undefined }, scores),
    );
    // "What changed" must not list the other person's boxes as changes that were made here.
    const before = this.beforeLastChange();
    const { entered, bowled } = this.sideOf(team) ?? {};
    if (before.has(team))
      this.#device.store.inTab(this.#lastChangeKey()).set([...before.set(team, { entered, bowled })]);
  }

  #updateIfSending(team: number, key: string, change: (edit: TeamEdit) => TeamEdit | undefined): void {
    this.#update(team, (edit) => (edit?.sending?.key === key ? change(edit) : edit));
  }

  // Starts from the edits in storage, because another tab, or a later scorebook for the same week, may have
  // changed them.
  #update(team: number, change: (edit?: TeamEdit) => TeamEdit | undefined): void {
    const { store } = this.#device;
    const edits = this.isStorageFull ? this.#edits : editsOnDevice(store, this.#ticket.id, this.week.number);
    this.#edits = { ...edits, [team]: change(edits[team]) };
    try {
      storeEdits(store, this.#ticket.id, this.week.number, this.#edits);
      this.isStorageFull = false;
    } catch {
      this.isStorageFull = true;
    }
    store.notify();
  }
}

export function sidesOf({ matches }: Week): MatchSide[] {
  return matches.flatMap(({ teams }) => teams);
}
