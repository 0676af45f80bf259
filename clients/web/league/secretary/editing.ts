// Saves a change to a league while other devices may be changing it too. Every request names the league's version,
// and carries only what this user touched.

import { type Dispatch, type StateUpdater, useState } from "preact/hooks";
import { type League, PinfallError } from "../../../client/index.ts";
import { useCache } from "../../shared/cache.tsx";
import { leagueKey, leagueQuery } from "../../shared/queries.ts";
import { changesBetween, isSame } from "./form-values.ts";
import { useOpenedLeague } from "./opened-league.ts";

const MOST_TRIES = 5;
const TOO_BUSY = "Somebody else keeps changing the league, so this was not saved. Try again.";

/** Sends a request that is made from `league`, with `options`. Throws if that league makes the request unwise. */
type Send = (league: League, options: { readonly version: number }) => Promise<League>;

/**
 * Returns a function that sends a change, and shows the league that results. If another device has changed the league
 * meanwhile, that is shown and `send` is called again with it. `from` is for the later steps of a longer action.
 */
export function useSave(): (send: Send, from?: League) => Promise<League> {
  const cache = useCache();
  const shown = useOpenedLeague().league;
  const show = (league: League) => {
    cache.expire(leagueKey(league.id));
    cache.put(leagueQuery(league.id), league);
    return league;
  };
  const save = (send: Send, league: League, triesLeft: number): Promise<League> =>
    send(league, { version: league.version }).then(show, (failure: unknown) => {
      if (!(failure instanceof PinfallError && failure.league)) throw failure;
      const latest = show(failure.league);
      if (triesLeft === 1) throw new Error(TOO_BUSY);
      return save(send, latest, triesLeft - 1);
    });
  return async (send, from = shown) => save(send, from, MOST_TRIES);
}

/** The part of a league that one form edits. */
export interface Editable<Values> {
  readonly valuesIn: (league: League) => Values;
  /** Such as "Date: Sep 9, 2026". It tells the user what another device has made of a field. */
  readonly inWords: (field: keyof Values, values: Values, league: League) => string;
  /** Lists whose order means nothing. Two people's edits of one are merged, by what each added and removed. */
  readonly sets?: readonly (keyof Values)[];
}

interface EditedRequest<Values> {
  readonly league: League;
  /** The league's present values, with this user's changes laid over them. */
  readonly values: Values;
  /** Those of `values` that the league does not have yet. */
  readonly changes: Partial<Values>;
  readonly options: { readonly version: number };
}

type TextField<Values> = {
  [Field in keyof Values]: Values[Field] extends string ? Field : never;
}[keyof Values];

export interface Edit<Values> {
  /** What the form shows. A field that the user has not touched follows the league. */
  readonly values: Values;
  readonly changes: Partial<Values>;
  readonly change: (typed: Partial<Values>) => void;
  /** The props that tie an input to a field. */
  readonly input: (field: TextField<Values>) => {
    readonly value: string;
    readonly onInput: (event: { readonly currentTarget: HTMLInputElement }) => void;
  };
  /** Throws, and sends nothing, if another device has changed a touched field. Saving again then replaces that. */
  readonly save: (send: (request: EditedRequest<Values>) => Promise<League>) => Promise<League>;
}

interface Touch<Value> {
  /** What the league had when the user began to type, or when they were last told of another device's change. */
  readonly from: Value;
  readonly to: Value;
}

type Touches<Values> = ReadonlyMap<keyof Values, Touch<Values[keyof Values]>>;

/** What the user has done in a form that edits `part`. */
interface Draft<Values> {
  readonly part: Editable<Values>;
  readonly touches: Touches<Values>;
  /**
   * The changes that this form has sent since its last successful save. If a reply was lost, the server may hold one of
   * them, and we must not report it as another device's edit.
   */
  readonly sent: readonly Partial<Values>[];
}

/** Holds what the user types into a form that edits `part`. */
export function useEdit<Values extends object>(part: Editable<Values>): Edit<Values> {
  const stored = part.valuesIn(useOpenedLeague().league);
  const [touches, setTouches] = useState<Touches<Values>>(new Map());
  const [sent, setSent] = useState<readonly Partial<Values>[]>([]);
  const draft = { part, touches, sent };
  const values = { ...stored, ...laidOver(draft, stored) };
  const change = (typed: Partial<Values>) =>
    setTouches((earlier) =>
      withTyped<Values>(part, stored, earlier, changesBetween<Partial<Values>>(values, typed)),
    );
  const save = useDraftSave(draft, setTouches, setSent);
  return { values, changes: changesBetween(stored, values), change, input: inputsOf(values, change), save };
}

function useDraftSave<Values extends object>(
  draft: Draft<Values>,
  setTouches: Dispatch<StateUpdater<Touches<Values>>>,
  setSent: Dispatch<StateUpdater<Draft<Values>["sent"]>>,
): Edit<Values>["save"] {
  const save = useSave();
  const requestOver = (league: League) => {
    const theirs = draft.part.valuesIn(league);
    const changes = changesBetween<Partial<Values>>(theirs, laidOver(draft, theirs));
    const clashes = fieldsOf(changes).filter((field) => isClash(draft, field, theirs));
    setTouches((earlier) => seen(earlier, clashes, theirs));
    if (clashes.length > 0)
      throw changedElsewhere(clashes.map((field) => draft.part.inWords(field, theirs, league)));
    setSent((earlier) => [...earlier, changes]);
    return { league, values: { ...theirs, ...changes }, changes };
  };
  return async (send) => {
    const saved = await save(async (league, options) => send({ ...requestOver(league), options }));
    setTouches((now) => typedSince(draft.touches, now));
    setSent([]);
    return saved;
  };
}

// Returns what was typed while the request that saved `saved` was on its way, as changes from the saved values.
function typedSince<Values>(saved: Touches<Values>, now: Touches<Values>): Touches<Values> {
  const later = [...now].filter(([field, { to }]) => to !== saved.get(field)?.to);
  return new Map(later.map(([field, { from, to }]) => [field, { from: saved.get(field)?.to ?? from, to }]));
}

/** Returns the error that shows the user what another device has changed under their form. */
export function changedElsewhere(facts: readonly string[]): Error {
  return new Error(
    `Somebody else has just changed this. ${facts.join(". ")}. Yours is not saved yet: save again to replace theirs.`,
  );
}

/** Returns an `inWords` for a form whose fields are all text. */
export function labelled<Values>(labels: Readonly<Record<keyof Values, string>>): Editable<Values>["inWords"] {
  return (field, values) => `${labels[field]}: ${values[field] || "none"}`;
}

export function inputsOf<Values>(values: Values, change: Edit<Values>["change"]): Edit<Values>["input"] {
  return (field) => ({
    value: String(values[field]),
    onInput: ({ currentTarget }) => change({ [field]: currentTarget.value } as Partial<Values>),
  });
}

function withTyped<Values extends object>(
  { sets = [] }: Editable<Values>,
  stored: Values,
  touches: Touches<Values>,
  typed: Partial<Values>,
): Touches<Values> {
  const touched = fieldsOf(typed).map((field) => {
    // A list on show has the other devices' entries in it already, so its edit starts from the stored list.
    const earlier = sets.includes(field) ? undefined : touches.get(field);
    return [field, { from: earlier?.from ?? stored[field], to: typed[field] as Values[keyof Values] }] as const;
  });
  return new Map([...touches, ...touched]);
}

/** Returns the fields that the user has changed, as they would be if they were saved over `stored`. */
function laidOver<Values>(
  { part: { sets = [] }, touches, sent }: Draft<Values>,
  stored: Values,
): Partial<Values> {
  const changed = [...touches]
    .filter(([field, { from, to }]) => !isSame(from, to) || sent.some((changes) => field in changes))
    .map(([field, touch]) => [
      field,
      sets.includes(field) ? mergedSet(stored[field] as unknown[], touch as Touch<unknown[]>) : touch.to,
    ]);
  return Object.fromEntries(changed);
}

function mergedSet<Item>(stored: readonly Item[], { from, to }: Touch<readonly Item[]>): Item[] {
  const kept = stored.filter((item) => to.includes(item) || !from.includes(item));
  return [...new Set([...kept, ...to.filter((item) => !from.includes(item))])];
}

function isClash<Values>(
  { part: { sets = [] }, touches, sent }: Draft<Values>,
  field: keyof Values,
  theirs: Values,
): boolean {
  const known = [touches.get(field)?.from, ...sent.map((changes) => changes[field])];
  return !sets.includes(field) && !known.some((value) => isSame(value, theirs[field]));
}

function seen<Values>(
  touches: Touches<Values>,
  fields: readonly (keyof Values)[],
  theirs: Values,
): Touches<Values> {
  return new Map(
    [...touches].map(([field, touch]) => [
      field,
      fields.includes(field) ? { ...touch, from: theirs[field] } : touch,
    ]),
  );
}

function fieldsOf<Values extends object>(values: Partial<Values>): (keyof Values)[] {
  return Object.keys(values) as (keyof Values)[];
}
