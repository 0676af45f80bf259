// `pinfall watch`: prints a series as it is bowled.

import { WebSocket } from "ws";
import { type RecordedSide, seriesAsRecorded } from "../../domain/league/verdict.ts";
import type { Game, PinfallClient, WatchSettings } from "../client/index.ts";
import { sameState } from "../client/same-state.ts";
import { type WatchedSeries, watchSeries } from "../client/watch-series.ts";
import { announceResult, readMatch, seriesInWords, showSheet } from "./display.ts";
import type { Screen } from "./terminal.ts";

/**
 * Prints the latest game of the series after each change. It runs until `signal` fires, because even a finished game
 * can be corrected or followed by another. Rejects once no game of the series is left.
 */
export function watchGame(
  client: PinfallClient,
  screen: Screen,
  id: string,
  signal: AbortSignal,
): Promise<void> {
  return new Promise((resolve, reject) => {
    const onGone = (): void => reject(new Error("No game has this id. It may have been deleted."));
    const stop = watchSeries(client, id, {
      WebSocket,
      onChange: withMatch(client, changePrinter(screen), reject),
      ...connectionPrinter(screen),
      onRewind: () => screen.say("The service has gone back to an earlier state of this game.", "bad"),
      onGone,
    });
    // In an outage the watch is waiting to read the series again, and that timer would keep the program running.
    const quit = (): void => {
      stop();
      resolve();
    };
    signal.addEventListener("abort", quit);
    if (signal.aborted) quit();
  });
}

function connectionPrinter(screen: Screen): Pick<WatchSettings, "onStatus" | "onFull"> {
  let wasOffline = false;
  let wasFull = false;
  return {
    onStatus: (status) => {
      if (status === "offline") screen.say("Offline. Trying again...", "bad");
      else if (wasOffline) screen.say("Back online.");
      wasOffline = status === "offline";
      wasFull &&= status !== "live";
    },
    onFull: () => {
      if (!wasFull) screen.say("Many others are watching this game, so each ball shows a few seconds late.");
      wasFull = true;
    },
  };
}

type Printer = (watched: WatchedSeries, sides: readonly RecordedSide[]) => void;

// A league's result has to be read from the league. Later changes wait for that read, so that they print in order.
function withMatch(
  client: PinfallClient,
  print: Printer,
  onError: (error: unknown) => void,
): (watched: WatchedSeries) => void {
  let printed = Promise.resolve();
  let sides: readonly RecordedSide[] = [];
  const readAndPrint = async (watched: WatchedSeries): Promise<void> => {
    if (watched.game.status === "finished") sides = await readMatch(client, watched.game);
    print(watched, sides);
  };
  return (watched) => {
    printed = printed.then(() => readAndPrint(watched)).catch(onError);
  };
}

// The totals are printed under a finished game, and whenever an earlier game changes. They would bury the sheet if
// every ball brought them.
function changePrinter(screen: Screen): Printer {
  let shown: Game | undefined;
  let shownTotals = "";
  return ({ game, series }, sides) => {
    const isNewSheet = !sameState(game, shown);
    const totals = series ? seriesInWords(seriesAsRecorded(series, sides)) : "";
    if (shown && game.series.number < shown.series.number)
      screen.say(`Game ${shown.series.number} was removed.`);
    if (isNewSheet) showUpdate(screen, game, sides);
    if (totals && (isNewSheet ? game.status === "finished" : totals !== shownTotals)) screen.say(totals);
    shown = game;
    shownTotals = totals;
  };
}

function showUpdate(screen: Screen, game: Game, sides: readonly RecordedSide[]): void {
  const up = game.turn && game.players[game.turn.player - 1];
  showSheet(screen, game);
  if (up) screen.say(`${up.name} is up.\n`);
  if (game.status === "finished") announceResult(screen, game, sides);
}
