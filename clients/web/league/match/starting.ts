// Starts matches one after another, and keeps the reason for each that did not start.

import { useRef, useState } from "preact/hooks";
import { isPinfallsRefusal } from "../../../client/errors.ts";
import type { Match, PinfallClient, Week } from "../../../client/index.ts";
import { useDevice } from "../../shared/device.ts";
import { lineupsAtStart, withDrafts } from "./lineups.ts";
import { findMatch, keyOf, type Night } from "./night.ts";

/** By a match's key. */
type Outcomes = Readonly<Record<string, "starting" | Error | undefined>>;

export interface Starting {
  readonly outcomes: Outcomes;
  readonly start: (matches: readonly Match[]) => Promise<void>;
}

/** The server starts a match only once, whoever asks and however often. */
export function useStarting(night: Night): Starting {
  const { client } = useDevice();
  const [outcomes, setOutcomes] = useState<Outcomes>({});
  const keys = useRef(new Map<string, string | undefined>()).current;
  const note = (match: Match, outcome?: Outcomes[string]) =>
    setOutcomes((before) => ({ ...before, [keyOf(match)]: outcome }));
  const start = async (matches: readonly Match[]) => {
    for (const match of matches) note(match, "starting");
    // Another desk may have started a match or given it lineups since the screen was drawn.
    const week = client.leagues.getWeek(night.league.id, night.week);
    const failures = new Map<Match, Error>();
    for (const match of matches)
      await week
        .then((now) => startOne(client, night, now, match, keys))
        .catch((failure: Error) => failures.set(match, failure));
    await night.read.refresh();
    for (const match of matches) note(match, failures.get(match));
  };
  return { outcomes, start };
}

// `keys` has the key of each request that may have arrived, by the request.
async function startOne(
  client: PinfallClient,
  { league, ticket, drafts }: Night,
  week: Week,
  wanted: Match,
  keys: Map<string, string | undefined>,
): Promise<void> {
  const match = findMatch(week, wanted);
  if (match.gameId) return;
  const lineups = withDrafts(lineupsAtStart(league, match), drafts);
  const request = JSON.stringify([match.number, lineups]);
  const key = keys.get(request) ?? client.secretKey();
  keys.delete(request);
  try {
    await client.leagues.startMatch(ticket, { week: week.number, match: match.number }, lineups, { key });
  } catch (failure) {
    if (!isPinfallsRefusal(failure)) keys.set(request, key);
    throw failure;
  }
}
