// A league's night at the desk: its matches, each waiting to start or under way.

import type { Match } from "../../../client/index.ts";
import { Pending } from "../../shared/cache.tsx";
import { DialogButton } from "../../shared/controls/dialog.tsx";
import { Form } from "../../shared/controls/form.tsx";
import { useDevice } from "../../shared/device.ts";
import { usePolled } from "../../shared/old-polling.ts";
import { nightInWords, today } from "../../shared/weeks.ts";
import { lineupsAtStart, useDrafts, withDrafts } from "./lineups.ts";
import { MatchCard } from "./match-card.tsx";
import { keyOf, type Night } from "./night.ts";
import { type Starting, useStarting } from "./starting.ts";
import { titleOf, whyNotStarted } from "./words.ts";

/** A game is pushed, but another desk's start is only found by reading the week. */
const WEEK_MS = 60_000;
const RETRY_MS = 5000;

export function NightOnLanes(props: Omit<Night, "read" | "drafts">) {
  const { league, week } = props;
  const { client } = useDevice();
  const read = usePolled(() => client.leagues.getWeek(league.id, week), WEEK_MS, { retryMs: RETRY_MS });
  const night = { ...props, read, drafts: useDrafts(league.id, week) };
  const starting = useStarting(night);
  if (!read.answer) return <Pending on={read} />;
  const { matches, date } = read.answer;
  const due = matches.filter((match) => isDue(night, match) && starting.outcomes[keyOf(match)] !== "starting");
  const started = matches.filter(({ gameId }) => gameId).length;
  return (
    <>
      <div class="masthead">
        <p role="status">
          {matches.length > 0 ? `${started} of ${matches.length} started` : "No matches this week."}
        </p>
        {due.length > 1 && (
          <DialogButton text={started > 0 ? "Start the rest" : "Start the night"} kind="button primary">
            {(close) => (
              <Form
                action={`Start ${due.length} matches`}
                onSubmit={() => {
                  close();
                  starting.start(due);
                }}
              >
                {date !== today() && (
                  <p class="banner">These are the matches of {nightInWords(date)}, not today's.</p>
                )}
                <ul class="losses">
                  {due.map((match) => (
                    <li key={keyOf(match)}>{titleOf(league, match)}</li>
                  ))}
                </ul>
                <p>Each bowls with the lineups on its card, which can change until its first ball.</p>
              </Form>
            )}
          </DialogButton>
        )}
      </div>
      <Pending on={read} />
      <NotStarted night={night} starting={starting} />
      <ul class="night-matches">
        {matches.map((match) => (
          <MatchCard key={keyOf(match)} night={night} match={match} starting={starting} />
        ))}
      </ul>
    </>
  );
}

// A start whose reply was lost is no failure once the week shows it.
function NotStarted({ night: { league, read }, starting }: { night: Night; starting: Starting }) {
  const failed = (read.answer?.matches ?? []).flatMap((match) => {
    const outcome = starting.outcomes[keyOf(match)];
    return outcome instanceof Error && !match.gameId ? (
      <li key={keyOf(match)}>{`${titleOf(league, match)}: ${whyNotStarted(outcome)}`}</li>
    ) : (
      []
    );
  });
  if (failed.length === 0) return null;
  return (
    <div class="failure" role="alert">
      <p>Not started:</p>
      <ul class="losses">{failed}</ul>
    </div>
  );
}

/** A team with a bye may stay at home, so its match is only started by itself. */
function isDue({ league, drafts }: Night, match: Match): boolean {
  if (match.gameId || match.teams.length < 2) return false;
  return withDrafts(lineupsAtStart(league, match), drafts).some(({ lines }) => lines.length > 0);
}
