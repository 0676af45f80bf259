// Starts a party's next game on its lanes and sells it what that game needs, or takes both back.

import { useState } from "preact/hooks";
import { framesLeft, gamesLeft, minutesAfterAdding, minutesLeft } from "../../../domain/alley/party.ts";
import { changedSale } from "../../../domain/bowling/party.ts";
import { isPastSeries } from "../../../domain/bowling/past-series.ts";
import { scoringOf } from "../../../domain/bowling/scoring.ts";
import { sumOf } from "../../../domain/sum.ts";
import type { Game, Ticket } from "../../client/index.ts";
import { counted } from "../../words.ts";
import { hasStatus, isUnanswered, useAttempt } from "../shared/controls/attempt.tsx";
import { Form, type Submission } from "../shared/controls/form.tsx";
import { useFailureDialog } from "../shared/controls/task.tsx";
import { StayingFields, turnoverIn } from "../shared/staying.tsx";
import { lanesInWords, listed, playedWords } from "../shared/words.ts";
import { useNow } from "./alley-time.ts";
import type { Replay } from "./choice.ts";
import { type Desk, lanesOfGame, useDesk } from "./desk.ts";
import { changeSale, MORE_MINUTES, type Sold, soldTo } from "./games-sold.tsx";
import { type Latest, LatestGame } from "./latest-game.tsx";
import { type PartySummary, summaryOf } from "./party.tsx";
import { afterDoing, editLatest } from "./party-edits.ts";
import { LanesField, PutOnLane, useOutlookFor, warningsFor } from "./placement.tsx";
import { StartForm } from "./start-form.tsx";
import { Undoable } from "./undoable.tsx";

interface PlayAgainProps {
  readonly gameId: string;
  /** The lanes that the game was on when the dialog opened. */
  readonly lanes: readonly number[];
  readonly onDone: () => void;
}

export function PlayAgain({ gameId, lanes, onDone }: PlayAgainProps) {
  const { choice } = useDesk();
  const onStarted = (game: Game) => {
    onDone();
    choice.showSale([game]);
  };
  return (
    <LatestGame gameId={gameId}>
      {(latest, reread) => {
        const { game } = latest;
        if (isPastSeries(game, Date.now() - Date.parse(game.playedAt)))
          return (
            <>
              <p class="banner">{`That game is from ${playedWords(game)}. A game bowled now starts a new series.`}</p>
              <StartForm lane={lanes[0]} onDone={onStarted} />
            </>
          );
        if (game.status === "playing")
          return (
            <>
              <p class="banner">{`They have not finished game ${game.series.number}${whereIs(game)}, so the next cannot start.`}</p>
              {latest.lanes.length === 0 && <PutOnLane game={{ id: gameId }} first={lanes} onDone={onDone} />}
            </>
          );
        return <NextGameForm latest={latest} gameId={gameId} lanes={lanes} reread={reread} onDone={onDone} />;
      }}
    </LatestGame>
  );
}

interface NextGameFormProps extends PlayAgainProps {
  readonly latest: Latest;
  readonly reread: () => Promise<void>;
}

function NextGameForm({ latest, gameId, lanes: opened, reread, onDone }: NextGameFormProps) {
  const desk = useDesk();
  const now = useNow();
  const { game } = latest;
  const [picked, setPicked] = useState<readonly number[]>();
  const [wasRefused, setWasRefused] = useState(false);
  // Another desk may move the party while this is open. Its next game must not move it back.
  const current = lanesOfGame(desk, game.id);
  const lanes = picked ?? (current.length > 0 ? current : opened);
  const outlook = useOutlookFor(opened, summaryOf(game));
  const started = desk.lanes.find(
    ({ number, startedAt, gameNumber = 1 }) =>
      lanes.includes(number) && startedAt === game.startedAt && gameNumber > game.series.number,
  );
  const own = [game.id, gameId, ...(started?.gameId ? [started.gameId] : [])];
  const lacking = saleFor(game, now);
  const unscored = sumOf(lanes.map((number) => desk.lanes[number - 1]?.heldBalls ?? 0));
  const start = async (fields: FormData, { keyed }: Submission) => {
    const next = { ...(game.league ? {} : turnoverIn(fields, latest)), lanes: [...lanes] };
    const begin = (ticket: Ticket) => desk.client.next(ticket, next, keyed(next));
    const replay = await desk.withRefresh(sellAndBegin(desk, game, lacking, begin)).catch((failure) => {
      if (failure instanceof NotOffered) void reread();
      if (failure.code === "lane-busy") setWasRefused(true);
      throw failure;
    });
    desk.choice.choose(lanes[0]);
    desk.choice.setReplay(game.league ? undefined : replay);
    onDone();
  };
  return (
    <Form
      action={game.league ? "Next game" : `Start ${scoringOf(game).words.game} ${game.series.number + 1}`}
      onSubmit={start}
    >
      {game.league ? (
        <p class="quiet">The teams change lanes, and their links go on working.</p>
      ) : (
        <>
          <p>Who is staying? They keep their handicaps, and their links go on working.</p>
          <StayingFields {...latest} />
        </>
      )}
      {unscored > 0 && (
        <p class="banner">{`The pinsetter has ${counted(unscored, "ball")} that it has not scored. If that was practice, close this and drop it first.`}</p>
      )}
      {started && (
        <p class="banner">{`Game ${started.gameNumber} has just been started. You can close this.`}</p>
      )}
      {!started && isSale(lacking) && <p class="banner">{saleInWords(lacking)}</p>}
      {(picked || wasRefused || warningsFor(desk, lanes, own)) && (
        <LanesField label="On lane" lanes={lanes} own={own} outlook={outlook} onChange={setPicked} />
      )}
    </Form>
  );
}

/** Returns what the party must be sold before its next game can start, which may be nothing. */
function saleFor(game: Game, now: number): Sold {
  return {
    maxGames: gamesLeft(game) === 0 ? game.series.number + 1 : undefined,
    minutes: minutesLeft(game, now) === 0 ? minutesAfterAdding(game, MORE_MINUTES, now) : undefined,
  };
}

function isSale({ maxGames, minutes }: Sold): boolean {
  return maxGames !== undefined || minutes !== undefined;
}

function saleInWords({ maxGames, minutes }: Sold): string {
  const reasons = [maxGames ? "games" : [], minutes ? "time" : []].flat().join(" or ");
  const goods = [maxGames ? "one more game" : [], minutes ? `${MORE_MINUTES} more minutes` : []].flat();
  return `They have no ${reasons} left, so this sells them ${listed(goods)}.`;
}

/** The sale is no longer the one that the dialog spoke of, so the clerk would take too much money or too little. */
class NotOffered extends Error {}

type Begin = (finished: Ticket) => Promise<Game>;

/**
 * Sells only what the party still lacks, so it never lowers or repeats what another desk has sold meanwhile. If the
 * game is then refused, the sale is taken back.
 */
function sellAndBegin(desk: Desk, seen: Game, offered: Sold, begin: Begin): Promise<Replay> {
  return editLatest(desk, seen.id, async (game, ticket) => {
    requireNoNextGame(seen, game);
    const replayOf = (next: Game): Replay => ({ before: game, next });
    const sale = saleFor(game, Date.now());
    if (!sale.maxGames !== !offered.maxGames || !sale.minutes !== !offered.minutes)
      throw new NotOffered("What they have left has just changed. Check the sale, and start the game again.");
    if (!isSale(sale)) return begin(ticket).then(replayOf);
    const sold = await desk.client.changeGame(ticket, sale);
    return begin(sold).then(replayOf, async (failure: Error) => {
      // Without an answer the game may have started, and needs its sale.
      if (isUnanswered(failure)) afterDoing("The sale was made, and will not be made twice.")(failure);
      const kept = () => afterDoing("The sale was made, but this did not start the game.")(failure);
      if (!hasStatus(failure, 412)) await takeBackSale(desk, game, sold).catch(kept);
      throw failure;
    });
  });
}

/**
 * Shows nothing unless this desk has just started the party's game, and the board shows no score in it. The board
 * cannot show a first ball of 0, after which the API refuses.
 */
export function UndoPlayAgain({ party }: { party: PartySummary }) {
  const desk = useDesk();
  const report = useFailureDialog("Undo Play again");
  const { busy, run } = useAttempt();
  const { replay } = desk.choice;
  if (!replay || replay.next.id !== party.gameId || party.framesLeft !== framesLeft(replay.next)) return null;
  if (party.players?.some(({ total }) => total > 0)) return null;
  return (
    <Undoable
      label="Undo Play again"
      busy={busy}
      onUndo={() => run(() => desk.withRefresh(takeBack(desk, replay)).catch(report))}
    >{`Started game ${replay.next.series.number}.`}</Undoable>
  );
}

async function takeBack(desk: Desk, { before, next }: Replay): Promise<void> {
  await desk.client.undoNext({ id: before.id, token: desk.ticket.token });
  desk.choice.setReplay();
  await takeBackSale(desk, before, next).catch(
    afterDoing("The game was taken back, but what was sold for it was not."),
  );
}

/** Puts the party's sale back from what it is in `after` to what it was in `before`. */
async function takeBackSale(desk: Desk, before: Game, after: Game): Promise<void> {
  const sold = soldTo(summaryOf(after));
  const { maxGames, minutes } = changedSale(sold, before);
  if (maxGames || minutes) await changeSale(desk, before.id, sold, { maxGames, minutes });
}

function requireNoNextGame(seen: Game, latest: Game): void {
  if (latest.id !== seen.id)
    throw new Error(`Game ${latest.series.number} has already been started${whereIs(latest)}.`);
}

function whereIs({ lanes = [] }: Game): string {
  return lanes.length > 0 ? ` on ${lanesInWords(lanes)}` : "";
}
