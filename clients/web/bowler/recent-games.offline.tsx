// The series that this device has scored, for the first screen: the game in progress, and the recent evenings.

import { Play, Trash2 } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { scoringOf } from "../../../domain/bowling/scoring.ts";
import type { OutboxState } from "../../client/index.ts";
import { counted } from "../../words.ts";
import { ADDRESSES } from "../shared/addresses.ts";
import { hasStatus } from "../shared/controls/attempt.tsx";
import { LinkButton } from "../shared/controls/button.tsx";
import { confirmed, Menu } from "../shared/controls/menu.tsx";
import { useDevice, useOutboxes, useStore } from "../shared/device.ts";
import { isAllGone, type Outboxes } from "../shared/outboxes.ts";
import { titleUnlessUsual } from "../shared/scoring-title.ts";
import { frameTitle, gameTitle, namesIn, playedWords, waitingInWords } from "../shared/words.ts";
import { isOld } from "./scorer/old-game.ts";

/** More would push the button that opens the game off a phone's screen. */
const PLAYERS_SHOWN = 6;

interface SavedSeries {
  readonly id: string;
  /** Undefined if the series has never loaded on this device. */
  readonly state?: OutboxState;
}

/** Draws `children` between the game in progress and the recent evenings, and tells them if there is such a game. */
export function SavedGames({ children }: { children: (isBowling: boolean) => ComponentChildren }) {
  const { current, others } = useSavedSeries();
  return (
    <>
      {current && <GameInProgress state={current} />}
      {children(Boolean(current))}
      <RecentEvenings evenings={others} />
    </>
  );
}

/** Returns the newest series with a game that is being bowled now, and all the others. It reads each again, once. */
function useSavedSeries() {
  const outboxes = useOutboxes();
  const saved = useStore().games();
  const ids = [...new Set(saved.map(({ id }) => outboxes.holding(id)?.id ?? id))];
  useEffect(() => {
    const leaving = new AbortController();
    refreshGames(outboxes, ids, leaving.signal);
    return () => leaving.abort();
  }, []);
  const all = ids.map((id): SavedSeries => ({ id, state: outboxes.holding(id)?.state }));
  const current = all.find(({ state }) => state && isInProgress(state))?.state;
  return { current, others: all.filter(({ id }) => id !== current?.id) };
}

// A game that was left unfinished last week is one of the recent evenings.
function isInProgress({ game, deleted }: OutboxState): boolean {
  return game.status === "playing" && !deleted && !isOld(game);
}

function GameInProgress({ state }: { state: OutboxState }) {
  const players = state.game.players.slice(0, PLAYERS_SHOWN).map((player) => (
    <li key={player.number} class="spread">
      <bdi>{player.name}</bdi> <b>{shownTotal(state, player)}</b>
    </li>
  ));
  const more = state.game.players.length - players.length;
  return (
    <section class="card in-progress" aria-label="Game in progress">
      <div class="spread">
        <h2>
          <small>In progress</small> {progressInWords(state)}
        </h2>
        <SeriesMenu id={state.id} state={state} />
      </div>
      <ul>{players}</ul>
      {more > 0 && <p>and {more} more</p>}
      <Unsent state={state} />
      <LinkButton kind="button primary" icon={Play} address={ADDRESSES.score(state.id)}>
        Keep scoring
      </LinkButton>
    </section>
  );
}

function RecentEvenings({ evenings }: { evenings: readonly SavedSeries[] }) {
  if (evenings.length === 0) return null;
  return (
    <>
      <h2 class="heading">Recent evenings</h2>
      <ul class="list recent">
        {evenings.map((series) => (
          <RecentEvening key={series.id} {...series} />
        ))}
      </ul>
    </>
  );
}

function RecentEvening({ id, state }: SavedSeries) {
  const totals = state?.series.players.map((player) => (
    <span key={player.seat}>
      <bdi>{player.name}</bdi> <b>{shownTotal(state, player)}</b>
    </span>
  ));
  return (
    <li>
      <a href={ADDRESSES.score(id)}>
        <span class="scores">{totals?.length ? totals : playersOf(state)}</span>
        {state && (
          <span class="quiet">
            {[
              playedWords(state.game),
              titleUnlessUsual(state.game),
              progressInWords(state),
              state.game.league && "Scratch",
            ]
              .filter(Boolean)
              .join(" · ")}
          </span>
        )}
        {state && <Unsent state={state} />}
      </a>
      <SeriesMenu id={id} state={state} />
    </li>
  );
}

// A league's game keeps the handicaps that it began with, and the league may have recorded others since.
function shownTotal({ game }: OutboxState, player: { total: number; totalWithHandicap: number }): number {
  return game.league ? player.total : player.totalWithHandicap;
}

function Unsent({ state }: { state: OutboxState }) {
  if (state.waiting === 0) return null;
  return (
    <span class="chip gold unsent">
      {state.conflict || state.held ? "Not sent: open it to see why" : `${waitingInWords(state)} to send`}
    </span>
  );
}

function SeriesMenu({ id, state }: SavedSeries) {
  const { outboxes } = useDevice();
  const warning = state?.waiting
    ? `Not sent yet: ${waitingInWords(state)}. If you remove the game now, that is lost for good.`
    : "This device will no longer score it. The game itself is kept, and its links go on working.";
  const remove = confirmed({
    text: "Remove from this device",
    title: `Remove the game of ${playersOf(state)}`,
    icon: Trash2,
    warning,
    onConfirm: () => outboxes.remove(id),
  });
  return <Menu of={playersOf(state)} actions={[remove]} />;
}

function playersOf(state?: OutboxState): string {
  return state ? namesIn(state.game) : "A shared game";
}

function progressInWords({ game, series: { games }, deleted }: OutboxState): string {
  const number = game.series.number;
  const scoring = scoringOf(game);
  if (deleted) return `Game ${number} was deleted`;
  if (game.status === "finished")
    return games.length > 1 ? `Finished, ${counted(games.length, scoring.words.game)}` : "Finished";
  const frame = Math.min(...game.players.flatMap(({ next }) => next?.frame ?? []));
  return number > 1
    ? `${gameTitle(number, scoring)}, ${scoring.words.frame} ${frame}`
    : frameTitle(frame, scoring);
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
