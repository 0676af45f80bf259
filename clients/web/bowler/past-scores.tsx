// The screen that adds a past game or series of one bowler, from the total scores alone.

import { useState } from "preact/hooks";
import { PERFECT_GAME } from "../../../domain/bowling/total-only.ts";
import { judgeTotal, MAX_GAMES, type ScoringName } from "../../../domain/index.ts";
import type { ChangeOptions, Game, Held, NewGame, PinfallClient } from "../../client/index.ts";
import { ADDRESSES } from "../shared/addresses.ts";
import { Field, Form, type Submission, textIn } from "../shared/controls/form.tsx";
import { CreationForm, ScoringChoice } from "../shared/creation-form.tsx";
import { useDevice, useStore } from "../shared/device.ts";
import { Screen } from "../shared/screen.tsx";
import { dayOnDevice } from "../shared/words.ts";

const USUAL_SERIES = 3;
const MINUTE_MS = 60_000;

type FirstGame = Pick<NewGame, "scoring" | "playedAt"> & { readonly name: string; readonly total?: number };

export function PastScoresScreen() {
  const device = useDevice();
  const account = useStore().account.get();
  const [typed, setTyped] = useState<readonly string[]>([]);
  // Set once the first game is stored. If a later request fails, the retry continues that series and starts no
  // other.
  const [first, setFirst] = useState<Held<Game>>();
  const start = async (client: PinfallClient, { name, total, ...game }: FirstGame, options: ChangeOptions) => {
    const created = account
      ? await client.me.createGame({ ...game, players: [{ me: true, total }] }, options)
      : await client.createGame({ ...game, players: [{ name, total }] }, options);
    const { id, token, scorerToken } = created;
    device.store.saveGame(account ? { id, account: account.bowlerId, me: 1 } : { id, token, scorerToken });
    setFirst(created);
    return created;
  };
  const add = async (client: PinfallClient, fields: FormData, { keyed }: Submission) => {
    const scoring = first?.scoring ?? (textIn(fields, "scoring") as ScoringName);
    const totals = totalsIn(typed, scoring);
    const playedAt = first?.playedAt ?? noonOn(textIn(fields, "day"));
    const request = { name: textIn(fields, "name"), total: totals[0], scoring, playedAt };
    const game = first ?? (await start(client, request, keyed(request)));
    await storeTotals(client, game, totals);
    location.hash = ADDRESSES.score(game.id);
  };
  const today = dayOnDevice(Date.now());
  const fields = (
    <>
      <fieldset class="fields" disabled={Boolean(first)}>
        {!account && <Field label="Name" name="name" autocapitalize="words" required />}
        <Field label="Day" name="day" type="date" min="1900-01-02" max={today} defaultValue={today} required />
        <ScoringChoice />
      </fieldset>
      <ScoreFields typed={typed} onType={setTyped} />
    </>
  );
  return (
    <Screen title="Add past scores">
      <div class="welcome">
        <h1>Add past scores</h1>
        <p class="quiet">
          One game, or a series in the order that you bowled it. Leave out any handicap.
          {account && ` They go into the account of ${account.name}.`}
        </p>
      </div>
      <div class="card">
        {account ? (
          <Form action="Add scores" onSubmit={(entered, submission) => add(device.client, entered, submission)}>
            {fields}
          </Form>
        ) : (
          <CreationForm action="Add scores" onCreate={add}>
            {fields}
          </CreationForm>
        )}
      </div>
    </Screen>
  );
}

function ScoreFields({
  typed,
  onType,
}: {
  typed: readonly string[];
  onType: (typed: readonly string[]) => void;
}) {
  // Always show one empty field after the last score, so that no "Add game" button is needed.
  const count = Math.min(Math.max(typed.findLastIndex(Boolean) + 2, USUAL_SERIES), MAX_GAMES);
  const shown = Array.from({ length: count }, (_, index) => typed[index] ?? "");
  return (
    <div class="past-scores">
      {shown.map((score, index) => (
        <Field
          key={index}
          label={`Game ${index + 1}`}
          type="number"
          min={0}
          max={PERFECT_GAME}
          value={score}
          required={index === 0 || shown.slice(index).some(Boolean)}
          onInput={(event) => onType(shown.with(index, event.currentTarget.value))}
        />
      ))}
    </div>
  );
}

// Checks every score before any is sent, so that a wrong one does not leave part of the series stored.
function totalsIn(typed: readonly string[], scoring: ScoringName): number[] {
  return typed.filter(Boolean).map((score, index) => {
    const total = judgeTotal(Number(score), scoring);
    if (!total.ok) throw new Error(`Game ${index + 1}: ${total.detail}`);
    return total.value;
  });
}

/** Returns noon of `day` in the device's time zone, which is still that day in the zones around it. */
export function noonOn(day: string): string {
  return new Date(`${day}T12:00`).toISOString();
}

/**
 * Stores the totals as a series that begins with `first`, one game at a time. It is safe to retry after a
 * failure, even with other totals: asking for a game's successor again returns the same game, whose total is
 * then corrected.
 */
export async function storeTotals(
  client: PinfallClient,
  first: Held<Game>,
  totals: readonly number[],
): Promise<void> {
  let game: Held<Game> | undefined;
  for (const [index, total] of totals.entries()) {
    // A bowler's results are sorted by time, so each game is dated a minute after the one before.
    const playedAt = new Date(Date.parse(first.playedAt) + index * MINUTE_MS).toISOString();
    game = game
      ? await client.next(game, { playedAt, players: [{ player: 1, total }] })
      : { ...(await client.getGame(first.id)), token: first.token };
    if (game.players[0]?.total !== total) game = await client.changePlayer(game, 1, { total });
  }
}
