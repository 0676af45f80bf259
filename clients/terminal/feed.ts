// Runs a pinsetter's feed in the terminal: passes it the lines of input, and prints what becomes of each ball.

import { WebSocket } from "ws";
import type { Game, OutboxStorage } from "../client/index.ts";
import { Feed, type FeedOptions } from "../feed/feed.ts";
import { type FedBall, type FeedQueue, loadFeedQueue, saveFeedQueue } from "../feed/queue.ts";
import { counted } from "../words.ts";
import type { Screen } from "./terminal.ts";

const MAX_QUOTED = 40;

export interface FeedConsole {
  readonly inputs: AsyncIterable<string>;
  /** Where recorded balls are printed. */
  readonly out: Screen;
  /** Where everything that somebody may have to act on is printed. */
  readonly errors: Screen;
  readonly signal: AbortSignal;
}

/**
 * Runs until the input has ended and no ball is waiting. Throws if balls are left unsent, as after Ctrl-C or a
 * refused token.
 */
export async function runFeed(
  options: Pick<FeedOptions, "client" | "storage" | "lane">,
  { inputs, out, errors, signal }: FeedConsole,
): Promise<void> {
  const feed = await Feed.open({
    ...options,
    watch: { WebSocket },
    onScored: (ball, game) => out.say(scoredInWords(ball, game)),
    onAside: ({ text, reason }, isHeld) =>
      errors.say(`${isHeld ? "Held for the desk" : "Set aside"}: ${text}. ${reason}`, "bad"),
    onSettled: ({ text }, outcome) =>
      errors.say(`${outcome === "placed" ? "Placed" : "Dropped"} at the desk: ${text}.`),
    onTrouble: (reason, isFinal) =>
      errors.say(
        `${reason} Balls are saved ${isFinal ? "for the feed's next start" : "and will follow"}.`,
        "bad",
      ),
  });
  signal.addEventListener("abort", () => void feed.close());
  if (feed.aside.length > 0)
    errors.say(`${counted(feed.aside.length, "ball")} held or set aside earlier: see --aside.`);
  for await (const input of inputs) await enter(feed, input, errors);
  if (!signal.aborted) await feed.drain();
  await feed.close();
  if (feed.waiting.length > 0)
    throw new Error(
      `${counted(feed.waiting.length, "ball")} saved and not sent. Start the feed again to send.`,
    );
}

/**
 * Prints the balls that the feed holds or has set aside because it could not record them. Each is printed as a valid line of
 * input, so that any which do belong to the lane's game can be fed in again.
 */
export async function showAside(storage: OutboxStorage, laneId: string, screen: Screen): Promise<void> {
  listAside(await loadFeedQueue(storage, laneId), screen);
}

/**
 * Prints the balls that are held or set aside, and forgets them. At its next start, the feed takes them off the desk's
 * list and goes on from where the game is then. The lane's feed must not be running.
 */
export async function clearAside(storage: OutboxStorage, laneId: string, screen: Screen): Promise<void> {
  const queue = await loadFeedQueue(storage, laneId);
  listAside(queue, screen);
  await saveFeedQueue(storage, laneId, { ...queue, aside: [], setback: undefined });
}

function listAside({ aside }: FeedQueue, screen: Screen): void {
  for (const { text, readAt, reason } of aside) screen.say(`${text} # ${readAt} ${reason}`);
}

async function enter(feed: Feed, input: string, errors: Screen): Promise<void> {
  const quoted = `"${input.trim().slice(0, MAX_QUOTED)}"`;
  try {
    const ball = await feed.enter(input);
    if (!ball.ok) errors.say(`${quoted} is no ball. ${ball.detail}`, "bad");
  } catch (error) {
    errors.say(`${quoted} could not be saved, so enter it by hand. ${(error as Error).message}`, "bad");
  }
}

function scoredInWords({ text }: FedBall, { last, players }: Game): string {
  return last ? `${players[last.player - 1]?.name}, frame ${last.frame}: ${text}` : text;
}
