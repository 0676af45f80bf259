// One week's scores on this device: what the server has, what was typed over it, and the saving of that.

import type { Scores, TeamScores } from "../../../../domain/league/scores.ts";
import {
  type LeagueTicket,
  type MatchSide,
  type NewScores,
  PinfallError,
  type Week,
} from "../../../client/index.ts";
import { uniqueKey } from "../../../client/keys.ts";
import { hasStatus, isUnanswered } from "../../shared/controls/attempt.tsx";
import type { Device } from "../../shared/device.ts";
import { awaitsSubstitute, isSame, NO_SCORES, requestOf } from "./card.ts";
import {
  type Draft,
  type Drafts,
  isUnsaved,
  type Sending,
  saveDrafts,
  savedDrafts,
  teamsWith,
} from "./drafts.ts";

const LAST_CHANGE = "pinfall.last-change";

/** A team is `waiting` when its save had no answer, and `disputed` when somebody else has saved other scores. */
export type SaveState = "saved" | "typed" | "saving" | "waiting" | "disputed";

type Keeper = Pick<Device, "client" | "store">;

export class Scorebook {
  week: Week;
  drafts: Drafts;
  /** Why each team's last save was refused. */
  readonly refusals = new Map<number, Error>();
  /** The device's storage would not take the drafts, so they last only as long as this screen. */
  isUnkept = false;
  onChange = (): void => {};
  readonly #device: Keeper;
  readonly #ticket: LeagueTicket;
  readonly #saving = new Map<number, Promise<void>>();

  constructor(device: Keeper, ticket: LeagueTicket, week: Week) {
    this.#device = device;
    this.#ticket = ticket;
    this.week = week;
    this.drafts = savedDrafts(device.store, ticket.id, week.number);
  }

  sideOf(team: number): MatchSide | undefined {
    return sidesOf(this.week).find((side) => side.team === team);
  }

  /** With whatever was typed in place of what was entered. */
  scoresOf(team: number): TeamScores {
    const { entered, bowled } = this.sideOf(team) ?? {};
    return { entered: this.drafts[team]?.scores ?? entered, bowled };
  }

  stateOf(team: number): SaveState {
    const draft = this.drafts[team];
    if (!draft) return "saved";
    if (this.#saving.has(team)) return "saving";
    if (draft.sending && isSame(draft.sending.scores, draft.scores)) return "waiting";
    if (this.#isDisputed(team, draft)) return "disputed";
    return isUnsaved(draft) ? "typed" : "saved";
  }

  unsaved(): number[] {
    return teamsWith(this.drafts).filter((team) => this.stateOf(team) !== "saved");
  }

  /** Takes in an answer of the server's. One that was overtaken on the way puts no team back. */
  take(week: Week): void {
    const matches = week.matches.map((match) => ({
      ...match,
      teams: match.teams.map((side) => {
        const known = this.sideOf(side.team);
        return known && known.version > side.version ? known : side;
      }),
    }));
    this.week = { ...week, matches };
    this.onChange();
  }

  /** Needs the saved scores that were `seen`, if they may have changed since. */
  type(team: number, scores: Scores, seen: TeamScores | undefined = this.sideOf(team)): void {
    const known = [seen?.entered ?? NO_SCORES];
    this.refusals.delete(team);
    this.#update(team, (draft) => ({ known, ...draft, scores }));
  }

  /** Goes back to what the server has. */
  discard(team: number): void {
    this.refusals.delete(team);
    this.#update(team, () => undefined);
  }

  /** Settles a dispute for what was typed here. */
  overrule(team: number): void {
    const known = [this.sideOf(team)?.entered ?? NO_SCORES];
    this.#update(team, (draft) => draft && { scores: draft.scores, known });
  }

  /** It never fails: the outcome is in each team's state. */
  async save(teams: readonly number[]): Promise<void> {
    const asked = this.unsaved().filter((team) => teams.includes(team));
    for (const team of asked) this.#update(team, (draft) => draft && this.#readied(team, draft));
    const readied = asked.filter((team) => this.drafts[team]?.sending);
    if (readied.length > 0) this.noteBefore(readied);
    await this.resend();
  }

  /** Sends each save that was asked for and has had no answer, one at a time so that they do not race. */
  async resend(): Promise<void> {
    for (const team of teamsWith(this.drafts)) {
      if (!this.drafts[team]?.sending || this.#saving.has(team)) continue;
      const turn = Promise.all(this.#saving.values()).then(() => this.#send(team));
      this.#saving.set(team, turn);
    }
    this.onChange();
    await Promise.all(this.#saving.values());
  }

  /** Remembers these teams' saved scores as they are before a change, which may be made on another screen. */
  noteBefore(teams: readonly number[]): void {
    const sides = sidesOf(this.week).filter(({ team }) => teams.includes(team));
    const before = sides.map(({ team, entered, bowled }) => [team, { entered, bowled }]);
    this.#device.store.inTab(this.#lastChangeKey()).set(before);
  }

  /** By team, what the last change made from this tab replaced. */
  before(): Map<number, TeamScores> {
    return new Map(this.#device.store.inTab<[number, TeamScores][]>(this.#lastChangeKey()).get());
  }

  #lastChangeKey(): string {
    return `${LAST_CHANGE}.${this.#ticket.id}.${this.week.number}`;
  }

  // A version also rises when the lanes send a total, so it is what was entered that tells of another person.
  #isDisputed(team: number, { known, scores }: Draft): boolean {
    return ![...known, scores].some((each) => isSame(each, this.sideOf(team)?.entered));
  }

  #readied(team: number, draft: Draft, scores = requestOf(draft.scores)): Draft {
    if (draft.sending && isSame(draft.sending.scores, scores)) return draft;
    if (this.#isDisputed(team, draft)) return draft;
    const sending = { key: uniqueKey(), version: this.sideOf(team)?.version ?? 0, scores };
    return { ...draft, known: [...draft.known, scores], sending };
  }

  async #send(team: number): Promise<void> {
    this.refusals.delete(team);
    for (let sending = this.drafts[team]?.sending; sending; sending = this.drafts[team]?.sending) {
      const failure = await this.#put(team, sending).catch((error: Error) => error);
      if (isUnanswered(failure)) break;
      if (failure) this.#refused(team, sending, failure);
    }
    this.#saving.delete(team);
    this.onChange();
  }

  async #put(team: number, { key, version, scores }: Sending): Promise<undefined> {
    const night = { week: this.week.number, team, version };
    this.take(await this.#device.client.leagues.setScores(this.#ticket, night, scores as NewScores, { key }));
    this.#update(team, (draft) => {
      if (draft?.sending?.key !== key) return draft;
      const isSpent = isSame(draft.scores, scores) && !awaitsSubstitute(draft.scores);
      return isSpent ? undefined : { scores: draft.scores, known: [scores] };
    });
  }

  #refused(team: number, { key, version, scores }: Sending, failure: Error): void {
    if (failure instanceof PinfallError && failure.week) this.take(failure.week);
    const isOvertaken = hasStatus(failure, 412) && (this.sideOf(team)?.version ?? 0) > version;
    if (!isOvertaken) this.refusals.set(team, failure);
    this.#update(team, (draft) => {
      if (draft?.sending?.key !== key) return draft;
      const unsent = { ...draft, sending: undefined };
      return isOvertaken ? this.#readied(team, unsent, scores) : unsent;
    });
  }

  // It starts from what is stored, as another tab, or this week's screen opened anew, may have typed since.
  #update(team: number, change: (draft?: Draft) => Draft | undefined): void {
    const { store } = this.#device;
    const drafts = this.isUnkept ? this.drafts : savedDrafts(store, this.#ticket.id, this.week.number);
    this.drafts = { ...drafts, [team]: change(drafts[team]) };
    try {
      saveDrafts(store, this.#ticket.id, this.week.number, this.drafts);
      this.isUnkept = false;
    } catch {
      this.isUnkept = true;
    }
    this.onChange();
  }
}

export function sidesOf({ matches }: Week): MatchSide[] {
  return matches.flatMap(({ teams }) => teams);
}
