// The screen that adds a past game or series of one bowler, from the total scores alone.

import { Check } from "lucide-preact";
import { useState } from "preact/hooks";
import { SCORINGS } from "../../../domain/bowling/scoring.ts";
import { MAX_GAMES } from "../../../domain/bowling/series.ts";
import { judgeTotal } from "../../../domain/bowling/total-only.ts";
import type { ScoringName } from "../../../domain/index.ts";
import type { Evening, OutboxState } from "../../client/index.ts";
import { ADDRESSES, replaceScreen } from "../shared/addresses.ts";
import { AwaitedBackup } from "../shared/awaited-backup.tsx";
import { enterMovesOn, Field, Form, textIn } from "../shared/controls/form.tsx";
import { ScoreField } from "../shared/controls/score-field.tsx";
import { ScoringChoice, useUsualScoring } from "../shared/creation-fields.tsx";
import { type Device, useDevice, useStore } from "../shared/device.ts";
import { Screen } from "../shared/screen.tsx";
import { deviceZone } from "../shared/time-zone.ts";
import { dayOnDevice, gameTitle, listed, playedDay } from "../shared/words.ts";

const USUAL_SERIES = 3;
const LONGEST_LOOK_MS = 4000;

interface PastSeries {
  /** Absent if the series is the account's. */
  readonly name?: string;
  readonly playedOn: string;
  readonly scoring: ScoringName;
  readonly totals: readonly number[];
}

/** What a bowler already has on a day. The user is told of it once. */
interface SameDay {
  readonly playedOn: string;
  /** The outbox of a series that was typed in on this device. */
  readonly twinId?: string;
  /** The account's other evenings. */
  readonly evenings: readonly Evening[];
}

export function PastScoresScreen() {
  const device = useDevice();
  const account = useStore().account.get();
  const [typed, setTyped] = useState<readonly string[]>([]);
  const { scoring, setScoring, remember } = useUsualScoring();
  const [told, setTold] = useState<SameDay>();
  const add = async (fields: FormData) => {
    const name = account ? undefined : textIn(fields, "name");
    const series = { name, playedOn: textIn(fields, "day"), scoring, totals: totalsIn(typed, scoring) };
    const found = told?.playedOn === series.playedOn ? undefined : await findSameDay(device, series);
    if (found) return setTold(found);
    replaceScreen(ADDRESSES.pastSaved(await saveSeries(device, series)));
    remember();
  };
  const today = dayOnDevice(Date.now());
  return (
    <Screen title="Add past scores">
      <div class="welcome">
        <h1>Add past scores</h1>
        <p class="quiet">
          One game, or a series in the order that you bowled it. Leave out any handicap.
          {account && ` They go into the account of ${account.name}.`}
        </p>
      </div>
      <AwaitedBackup of="account">
        Scores that you add before then need your name. You can add them to your account afterwards, in My
        games.
      </AwaitedBackup>
      <div class="card">
        <Form
          action={told ? "Add as another series" : "Add scores"}
          icon={told ? undefined : Check}
          kind={told && "second"}
          onSubmit={add}
          onKeyDown={enterMovesOn}
        >
          <div class="fields past-day" onInput={() => setTold(undefined)}>
            {!account && <Field label="Name" name="name" autocapitalize="words" required />}
            <Field
              label="Day"
              name="day"
              type="date"
              min="1900-01-02"
              max={today}
              defaultValue={today}
              required
            />
          </div>
          <ScoreFields scoring={scoring} typed={typed} onType={setTyped} />
          <details>
            <summary>{`Options · ${SCORINGS[scoring].title}`}</summary>
            <ScoringChoice value={scoring} onChoose={setScoring} />
          </details>
          {told && <AlreadyThere found={told} />}
        </Form>
      </div>
    </Screen>
  );
}

function AlreadyThere({ found: { playedOn, twinId, evenings } }: { found: SameDay }) {
  const { outboxes } = useDevice();
  const twin = twinId ? outboxes.holding(twinId)?.state : undefined;
  const day = playedDay({ playedAt: playedOn, playedOn });
  const stored = evenings.map(({ games }) => totalsInWords(games)).join("; ");
  const sentences = [
    twin && twinInWords(twin),
    stored && `Your account already has scores for ${day}: ${stored}.`,
  ];
  return (
    <div class="already-there">
      <p class="banner" role="alert">
        {sentences.filter(Boolean).join(" ")}
      </p>
      <a class="button primary" href={twin ? ADDRESSES.score(twin.id) : ADDRESSES.account}>
        {twin ? "See or correct it" : "See them in My games"}
      </a>
    </div>
  );
}

function twinInWords({ game, series, waiting }: OutboxState): string {
  const where =
    waiting > 0 ? "That series is saved on this device, and is still to be sent." : "That series is stored.";
  return `You have already added ${totalsInWords(series.players[0]?.scores ?? [])} for ${playedDay(game)}. ${where}`;
}

function totalsInWords(games: readonly { readonly total: number }[]): string {
  return listed(games.map(({ total }) => String(total)));
}

function ScoreFields({
  scoring,
  typed,
  onType,
}: {
  scoring: ScoringName;
  typed: readonly string[];
  onType: (typed: readonly string[]) => void;
}) {
  // Always show one empty field after the last score, so that no "Add game" button is needed.
  const count = Math.min(Math.max(typed.findLastIndex(Boolean) + 2, USUAL_SERIES), MAX_GAMES);
  const shown = Array.from({ length: count }, (_, index) => typed[index] ?? "");
  return (
    <div class="game-totals">
      {shown.map((score, index) => (
        <ScoreField
          key={index}
          of={{ scoring }}
          label={gameTitle(index + 1, SCORINGS[scoring])}
          inputMode="numeric"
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

async function findSameDay(device: Device, series: PastSeries): Promise<SameDay | undefined> {
  const { playedOn, name } = series;
  const stored = name === undefined ? await eveningsOn(device, playedOn) : [];
  const twinId = seriesOnSameDay(device, series)?.id;
  const isTwin = ({ games }: Evening) =>
    twinId && games.some(({ id }) => device.outboxes.holding(id)?.id === twinId);
  const evenings = stored.filter((evening) => !isTwin(evening));
  return twinId || evenings.length > 0 ? { playedOn, twinId, evenings } : undefined;
}

// Scores can be added with a poor signal or none, so a read that fails or takes long finds nothing.
async function eveningsOn({ client }: Device, day: string): Promise<readonly Evening[]> {
  const read = client.me.listSeries({ from: day, to: day, timeZone: deviceZone() }).catch(() => undefined);
  const tooLate = new Promise<undefined>((resolve) => setTimeout(resolve, LONGEST_LOOK_MS));
  return (await Promise.race([read, tooLate]))?.items ?? [];
}

/** Returns the newest series on this device that was typed in for the same bowler and day. */
function seriesOnSameDay({ store, outboxes }: Device, { name, playedOn }: PastSeries): OutboxState | undefined {
  const account = store.account.get();
  const isSame = ({ game, deleted }: OutboxState, madeBy?: string) => {
    const [player, ...others] = game.players;
    const isTheirs = account ? madeBy === account.bowlerId : player?.name.toLowerCase() === name?.toLowerCase();
    const day = game.playedOn ?? dayOnDevice(game.playedAt);
    return !deleted && player?.totalOnly && others.length === 0 && isTheirs && day === playedOn;
  };
  return store.games().flatMap((saved) => {
    const state = outboxes.holding(saved.id)?.state;
    return state && isSame(state, saved.account) ? state : [];
  })[0];
}

/**
 * Saves the whole series in an outbox, and returns the outbox's id. The outbox then stores each game exactly once,
 * from any screen and after a reload.
 */
async function saveSeries(
  { outboxes }: Device,
  { name, playedOn, scoring, totals }: PastSeries,
): Promise<string> {
  const [first, ...later] = totals;
  await outboxes.forgetOldest();
  const player = name === undefined ? { me: true } : { name };
  const outbox = await outboxes.create({ scoring, playedOn, players: [{ ...player, total: first }] });
  try {
    for (const total of later) await outbox.next({ playedOn, players: [{ player: 1, total }] });
  } catch (failure) {
    // The device's storage is full. The form still has the scores, and no part of the series may stay behind.
    await outboxes.remove(outbox.id);
    throw failure;
  }
  return outbox.id;
}
