// Tells apart regulars who have the same name, by the desk's note and by what the alley knows of their games.

import { calendarIn } from "../../../domain/calendar.ts";
import type { Bowler, PinfallClient } from "../../client/index.ts";
import { similarFinder } from "../../files/similar-names.ts";
import { counted } from "../../words.ts";
import { type QueryKey, useCache, useQuery } from "./cache.tsx";
import { dayInWords, type Played } from "./words.ts";

export const FORM_KEY: QueryKey = ["regulars' form"];

const FRESH_MS = 10 * 60_000;
// A result that has been withdrawn takes up a place on its page, so the newest one may not be the first.
const RESULTS_TO_READ = 10;

export interface Regular extends Bowler {
  /** Another regular has the same name, apart from case, spaces, accents and punctuation. */
  readonly hasNamesake: boolean;
}

/** How a regular has bowled. */
interface Form {
  readonly games: number;
  readonly average?: number;
  readonly last?: Played;
}

/** Needs all of an alley's regulars. */
export function withNamesakes(bowlers: readonly Bowler[]): Regular[] {
  const calledAlike = similarFinder(bowlers, ({ name }) => name);
  return bowlers.map((bowler) => ({ ...bowler, hasNamesake: calledAlike(bowler.name).length > 1 }));
}

/**
 * Returns a function that describes one of `regulars`, such as "Left-handed · average 172 in 36 games · last bowled
 * Dec 18, 2026". It gives "" for one who has no namesake, and only those who have one cost a read.
 */
export function useHints(regulars: readonly Regular[], timeZone: string): (regular: Regular) => string {
  const cache = useCache();
  const ids = regulars.filter(({ hasNamesake }) => hasNamesake).map(({ id }) => id);
  const entryOf = async (id: string) => {
    const query = { key: [...FORM_KEY, id], read: (client: PinfallClient) => readForm(client, id) };
    return [id, await cache.readUnlessFresh(query, FRESH_MS)] as const;
  };
  const read = async () => new Map(await Promise.all(ids.map(entryOf)));
  const forms = useQuery(ids.length > 0 ? { key: ["namesakes", ids], read } : undefined).answer;
  return (regular) => (regular.hasNamesake ? hintOf(regular, forms?.get(regular.id), timeZone) : "");
}

async function readForm({ alleys }: PinfallClient, id: string): Promise<Form> {
  const [tenPin, { items }] = await Promise.all([
    alleys.getStats(id),
    alleys.listResults(id, { limit: RESULTS_TO_READ }),
  ]);
  // At a five-pin alley, nobody has a ten-pin average to be told apart by.
  const scoring = tenPin.games === 0 ? tenPin.otherScorings?.[0] : undefined;
  const { games, average } = scoring ? await alleys.getStats(id, { scoring }) : tenPin;
  return { games, average, last: items[0] };
}

function hintOf({ note, addedAt }: Regular, form: Form | undefined, timeZone: string): string {
  const { games = 0, average, last } = form ?? {};
  const day = last && (last.playedOn ?? calendarIn(timeZone).dayOf(Date.parse(last.playedAt)));
  // Two regulars who are new on the same day may differ in nothing but the time.
  const style = { timeZone, dateStyle: "medium", timeStyle: note ? undefined : "short" } as const;
  const facts = [
    note,
    games > 0 && `average ${average} in ${counted(games, "game")}`,
    day && `last bowled ${dayInWords(`${day}T12:00`)}`,
    form && !last && "no games yet",
    !last && addedAt && `added ${new Date(addedAt).toLocaleString(undefined, style)}`,
  ];
  return facts.filter(Boolean).join(" · ");
}
