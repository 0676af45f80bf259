// The home screen: start a game, join one with a code, or go back to a league or a game saved on this device.

import { useEffect } from "preact/hooks";
import type { OutboxState } from "../../client/index.ts";
import { counted } from "../../words.ts";
import { ADDRESSES } from "../shared/addresses.ts";
import { hasStatus } from "../shared/controls/attempt.tsx";
import { Confirmation } from "../shared/controls/dialog.tsx";
import { Field, Form, textIn } from "../shared/controls/form.tsx";
import { type Device, useDevice, useOutboxes, useStore } from "../shared/device.ts";
import { isAllGone, type Outboxes } from "../shared/outboxes.ts";
import { Screen } from "../shared/screen.tsx";
import { namesIn, playedWords, waitingInWords } from "../shared/words.ts";
import { NewGameForm } from "./new-game.tsx";

export function HomeScreen() {
  const device = useDevice();
  const account = useStore().account.get();
  const links = (
    <>
      <a class="button" href={ADDRESSES.account}>
        {account ? "My games" : "Keep my games"}
      </a>
      <a class="button" href={ADDRESSES.desk}>
        Front desk
      </a>
    </>
  );
  return (
    <Screen title="New game" tools={links}>
      <div class="welcome">
        <h1>Who is bowling?</h1>
        <p class="quiet">Score on your phone. Anyone with the link sees each ball as it falls.</p>
      </div>
      <div class="card">
        <NewGameForm />
      </div>
      <div class="card">
        <Form action="Join" kind="inline second" onSubmit={(fields) => join(device, textIn(fields, "code"))}>
          <Field label="Invitation code" name="code" autocapitalize="characters" spellcheck={false} required />
        </Form>
      </div>
      <div class="tabs">
        <a class="button" href={ADDRESSES.past}>
          Add past scores
        </a>
        <a class="button" href={ADDRESSES.secretary}>
          Run a league
        </a>
      </div>
      <SavedLeagues />
      <RecentGames />
    </Screen>
  );
}

// Tries the code here, so that a mistyped one stays in its field to be put right.
async function join({ client }: Device, code: string): Promise<void> {
  await client.join(code).catch((failure: unknown) => {
    if (!hasStatus(failure, 404)) throw failure;
    throw new Error("No game has that code. Check it, or ask for a new one: a code lasts an hour.");
  });
  location.hash = ADDRESSES.join(code.normalize("NFKC").replace(/\W/g, ""));
}

// The games that this device has scored, each with its scores, its progress and anything that is unsent.
function RecentGames() {
  const outboxes = useOutboxes();
  const saved = useStore().games();
  const ids = [...new Set(saved.map(({ id }) => outboxes.holding(id)?.id ?? id))];
  useEffect(() => {
    const leaving = new AbortController();
    refreshGames(outboxes, ids, leaving.signal);
    return () => leaving.abort();
  }, []);
  if (ids.length === 0) return null;
  return (
    <section class="card">
      <h2>Recent games</h2>
      <ul class="recent">
        {ids.map((id) => (
          <RecentGame
            key={id}
            id={id}
            state={outboxes.holding(id)?.state}
            onRemove={() => outboxes.remove(id)}
          />
        ))}
      </ul>
    </section>
  );
}

interface RecentGameProps {
  readonly id: string;
  /** Undefined if the game has never loaded on this device. */
  readonly state?: OutboxState;
  readonly onRemove: () => Promise<void>;
}

function RecentGame({ id, state, onRemove }: RecentGameProps) {
  const names = state ? namesIn(state.game) : "A shared game";
  const totals = state?.series.players ?? [];
  const warning = state?.waiting
    ? "Some of this game has not been sent. If you remove it now, that part is lost for good."
    : "This device will no longer score it. The game itself is kept, and its links go on working.";
  return (
    <li>
      <a href={ADDRESSES.score(id)}>
        <span class="scores">
          {totals.map(({ seat, name, totalWithHandicap }) => (
            <span key={seat}>
              <bdi>{name}</bdi> <b>{totalWithHandicap}</b>
            </span>
          ))}
          {totals.length === 0 && names}
        </span>
        {state && <span class="quiet">{`${playedWords(state.game)} · ${progressInWords(state)}`}</span>}
        {state && state.waiting > 0 && (
          <span class="unsent">
            {state.conflict || state.held ? "Not sent: open it to see why" : `${waitingInWords(state)} to send`}
          </span>
        )}
      </a>
      <Confirmation
        text="Remove"
        title={`Remove the game of ${names}`}
        warning={warning}
        onConfirm={onRemove}
      />
    </li>
  );
}

function progressInWords({ game, series: { games }, deleted }: OutboxState): string {
  const number = game.series.number;
  if (deleted) return `Game ${number} was deleted`;
  if (game.status === "finished")
    return games.length > 1 ? `Finished, ${counted(games.length, "game")}` : "Finished";
  const frame = Math.min(...game.players.flatMap(({ next }) => next?.frame ?? []));
  return number > 1 ? `Game ${number}, frame ${frame}` : `Frame ${frame}`;
}

// Reads each series again, and removes those that were deleted on the server. It reads one at a time, so that a
// long list does not delay a ball that is being sent.
async function refreshGames(outboxes: Outboxes, ids: readonly string[], leaving: AbortSignal): Promise<void> {
  for (const id of ids) {
    if (leaving.aborted) return;
    const gone = await refreshAndCheckDeleted(outboxes, id).catch((failure: unknown) =>
      hasStatus(failure, 404),
    );
    if (gone) await outboxes.remove(id);
  }
}

async function refreshAndCheckDeleted(outboxes: Outboxes, id: string): Promise<boolean> {
  const outbox = await outboxes.open(id);
  await outbox?.refresh();
  return outbox !== undefined && isAllGone(outbox.state);
}

// The leagues whose token is saved on this device.
function SavedLeagues() {
  const leagues = useStore().leagues();
  if (leagues.length === 0) return null;
  return (
    <section class="card">
      <h2>Your leagues</h2>
      <ul class="rows">
        {leagues.map(({ id, name }) => (
          <li key={id}>
            <a href={ADDRESSES.runLeague(id)}>{name}</a>
          </li>
        ))}
      </ul>
    </section>
  );
}
