// The dialog in which the desk places or drops the balls that a lane's pinsetter reported and its feed did not score.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { freshRack, possibleFalls } from "../../../domain/bowling/frame.ts";
import { ordinalBall } from "../../../domain/bowling/notation.ts";
import { TRADITIONAL } from "../../../domain/bowling/scoring.ts";
import type { Turn } from "../../../domain/bowling/turn.ts";
import { valueOfPins } from "../../../domain/bowling/variant.ts";
import type { BoardLane, Game, HeldBall, Settlement } from "../../client/index.ts";
import { counted } from "../../words.ts";
import { Pending, useQuery } from "../shared/cache.tsx";
import { hasStatus } from "../shared/controls/attempt.tsx";
import { Button } from "../shared/controls/button.tsx";
import { Confirmation } from "../shared/controls/dialog.tsx";
import { Choice, Form, type Submission } from "../shared/controls/form.tsx";
import { alleyKey } from "../shared/queries.ts";
import { Scoresheet } from "../shared/sheet/scoresheet.tsx";
import { listed, namesIn } from "../shared/words.ts";
import { useAlleyTime } from "./alley-time.ts";
import { type Desk, useDesk } from "./desk.ts";
import {
  type BallChoice,
  type Fate,
  fateOutside,
  firstBatchOf,
  isStray,
  type PlannedBall,
  planBalls,
} from "./held-plan.ts";

const CHANGED = "These balls or their game have just changed, so nothing was done. Check them and try again.";

interface Batch {
  readonly balls: readonly HeldBall[];
  /** The games that they may belong to, oldest first. */
  readonly games: readonly Game[];
  /** How many more balls there are, from other games. */
  readonly others: number;
}

type Settle = (settlement: Settlement, submission: Submission) => Promise<void>;

export function HeldBalls({ lane, onDone }: { lane: number; onDone: () => void }) {
  const desk = useDesk();
  const { client, ticket, withRefresh } = desk;
  const { heldVersion, gameId, gameVersion } = desk.lanes[lane - 1] ?? {};
  const read = useQuery(
    { key: [...alleyKey(ticket.id), "held balls", lane], read: () => readBatch(desk, lane, gameId) },
    { refreshOn: [heldVersion, gameId, gameVersion] },
  );
  const settle: Settle = async (settlement, { keyed }) => {
    try {
      const { balls } = await withRefresh(client.heldBalls.settle(ticket, lane, settlement, keyed(settlement)));
      return firstBatchOf(balls).length > 0 ? await read.refresh() : onDone();
    } catch (failure) {
      if (!hasStatus(failure, 412)) throw failure;
      await read.refresh();
      throw new Error(CHANGED);
    }
  };
  if (!read.answer) return <Pending on={read} />;
  if (read.answer.balls.length > 0) return <Placing batch={read.answer} settle={settle} />;
  return (
    <>
      <p role="status">Nothing is left to place. The pinsetter or another desk has dealt with these balls.</p>
      <Button kind="button primary" onPress={onDone}>
        Done
      </Button>
    </>
  );
}

/**
 * Has the clerk deal with the party's unscored balls, and shows `children` once there are none. After a move, the new
 * lane's feed would know nothing of them, and would score its own balls in their places.
 */
export function HeldBallsFirst({ lanes, children }: { lanes: readonly number[]; children: ComponentChildren }) {
  const desk = useDesk();
  const holding = desk.lanes.filter(({ number, heldBalls }) => heldBalls && lanes.includes(number));
  const read = useQuery(
    {
      key: [...alleyKey(desk.ticket.id), "lane with held balls", lanes],
      read: () => lanesWithPartysBalls(desk, holding),
    },
    { refreshOn: [holding.map(({ heldVersion }) => heldVersion).join()] },
  );
  if (holding.length === 0) return <>{children}</>;
  if (!read.answer) return <Pending on={read} />;
  const [lane] = read.answer;
  if (!lane) return <>{children}</>;
  return (
    <>
      <p class="banner">{`Before they move, place or drop the balls that lane ${lane} has not scored.`}</p>
      <HeldBalls key={lane} lane={lane} onDone={read.refresh} />
    </>
  );
}

async function lanesWithPartysBalls({ client, ticket }: Desk, lanes: readonly BoardLane[]): Promise<number[]> {
  const lists = await Promise.all(lanes.map(({ number }) => client.heldBalls.list(ticket, number)));
  return lanes.flatMap(({ number }, index) =>
    lists[index]?.balls.some(({ state, resumed }) => state !== "set-aside" && !resumed) ? number : [],
  );
}

async function readBatch({ client, ticket }: Desk, lane: number, onLane?: string): Promise<Batch> {
  const all = (await client.heldBalls.list(ticket, lane)).balls.filter(({ resumed }) => !resumed);
  const balls = firstBatchOf(all);
  const ids = new Set([...balls.map(({ gameId }) => gameId), onLane].flatMap((id) => id ?? []));
  const unlessDeleted = (failure: unknown) => (hasStatus(failure, 404) ? [] : Promise.reject(failure));
  const games = await Promise.all([...ids].map((id) => client.getGame(id).catch(unlessDeleted)));
  return { balls, games: games.flat(), others: all.length - balls.length };
}

function Placing({ batch: { balls, games, others }, settle }: { batch: Batch; settle: Settle }) {
  const [choices, setChoices] = useState<Readonly<Record<string, BallChoice>>>({});
  const [chosenId, setChosenId] = useState<string>();
  const likelyId = balls.find((ball) => !isStray(ball, games))?.gameId;
  const game =
    games.find(({ id }) => id === chosenId) ?? games.find(({ id }) => id === likelyId) ?? games.at(-1);
  const isChosen = game !== undefined && game.id === chosenId;
  const { rows, sheet, settlement } = planBalls(balls, game, choices, (ball) =>
    isChosen ? undefined : fateOutside(ball, game, games),
  );
  const choose = (key: string, choice: BallChoice) =>
    setChoices({ ...choices, [key]: { ...choices[key], ...choice } });
  const asked = rows.findIndex(({ fate }) => fate === "ask") + 1;
  const submit = (_: FormData, sent: Submission) => {
    if (asked === 0) return settle(settlement, sent);
    sent.form.querySelector<HTMLElement>(".ask select")?.focus();
    throw new Error("One ball cannot be right. Ask the bowlers, and then correct its pins or drop it.");
  };
  const chooseGame = (id: string) => {
    setChosenId(id);
    setChoices({});
  };
  return (
    <>
      <Form kind="held-balls" action={asked ? "Place the balls" : actionInWords(settlement)} onSubmit={submit}>
        <p>{situationInWords(balls, games)}</p>
        <ol class="held-list" aria-label="Held balls">
          {rows.map((row, index) => (
            <BallRow
              key={row.ball.key}
              row={row}
              number={index + 1}
              isNewReason={row.ball.reason !== rows[index - 1]?.ball.reason}
              onChoose={(choice) => choose(row.ball.key, choice)}
            />
          ))}
        </ol>
        {sheet && (
          <section class="held-sheet">
            {games.length > 1 && (
              <Choice
                label="Game"
                name="game"
                options={games.map(gameOption)}
                value={sheet.id}
                onChoose={chooseGame}
              />
            )}
            <h3>The scoresheet will be</h3>
            <Scoresheet game={sheet} up={[]} />
          </section>
        )}
        {asked === 0 && <Consequences rows={rows} resumes={settlement.resume} others={others} />}
      </Form>
      {settlement.drop?.length !== balls.length && (
        <Confirmation
          text={balls.length === 1 ? "Drop it" : "Drop them all"}
          warning={lossInWords(balls)}
          onConfirm={(sent) => settle({ drop: balls.map(({ key }) => key) }, sent)}
        />
      )}
    </>
  );
}

interface BallRowProps {
  readonly row: PlannedBall;
  readonly number: number;
  readonly isNewReason: boolean;
  readonly onChoose: (choice: BallChoice) => void;
}

function BallRow({ row: { ball, text, fate, turns, placed }, number, isNewReason, onChoose }: BallRowProps) {
  const { shortTime } = useAlleyTime();
  const scoring = turns[0]?.rack.scoring ?? TRADITIONAL;
  const counts = possibleFalls(freshRack(scoring)).map(String);
  const falls = new Set([
    ball.text,
    ...counts,
    ...(scoring.foulPenalty ? counts.map((pins) => `${pins} foul`) : ["foul"]),
  ]);
  // A narrow field has no room for "left 7 10", so the count comes first.
  const rack = turns.find(({ player }) => player === fate)?.rack;
  const count = rack && placed?.standing && rack.pinsUp - valueOfPins(placed.standing, scoring);
  const fateIn = (value: string): Fate =>
    value === "drop" || value === "later" || value === "ask" ? value : Number(value);
  return (
    <li class={typeof fate === "number" ? "placed" : fate}>
      {isNewReason && <p class="held-reason">{ball.reason}</p>}
      <time dateTime={ball.readAt}>{shortTime(ball.readAt)}</time>
      <select
        aria-label={`Pins of ball ${number}`}
        value={text}
        onChange={({ currentTarget }) => onChoose({ text: currentTarget.value, fate: undefined })}
      >
        {[...falls].map((fall) => (
          <option key={fall} value={fall}>
            {fall === text && count !== undefined ? `${count} (${fall})` : fall}
          </option>
        ))}
      </select>
      <select
        aria-label={`Whose is ball ${number}`}
        value={fate}
        onChange={({ currentTarget }) => onChoose({ fate: fateIn(currentTarget.value) })}
      >
        {fate === "ask" && <option value="ask">Misread, or no ball?</option>}
        {turns.map((turn) => (
          <option key={turn.player} value={turn.player}>
            {turnInWords(turn)}
          </option>
        ))}
        <option value="later">Leave for later</option>
        <option value="drop">Nobody's: drop it</option>
      </select>
      {fate === "ask" && (
        <p class="held-question">
          Choose the pins that really fell, or drop it if nobody bowled. The rest then follow.
        </p>
      )}
    </li>
  );
}

function Consequences({
  rows,
  resumes,
  others,
}: {
  rows: readonly PlannedBall[];
  resumes?: boolean;
  others: number;
}) {
  const dropped = rows.filter(({ fate }) => fate === "drop").map(({ ball }) => ball);
  const left = rows.filter(({ fate }) => fate === "later").length;
  const fateOfLeft = resumes ? "be scored in order, as each turn comes" : "stay here for you to place";
  return (
    <div class="held-consequences" aria-live="polite">
      {dropped.length > 0 && <p class="held-loss">{lossInWords(dropped)}</p>}
      {left > 0 && <p>{`${counted(left, "ball")} left for later will ${fateOfLeft}.`}</p>}
      {others > 0 && (
        <p class="quiet">{`After these, you will see ${counted(others, "more ball")} from practice or another game.`}</p>
      )}
    </div>
  );
}

function situationInWords([first]: readonly HeldBall[], games: readonly Game[]): string {
  if (first && isStray(first, games))
    return games.some(({ status }) => status === "playing")
      ? "Practice balls are dropped. If the game had begun, choose the bowler of its first ball, and the rest follow."
      : "These look like practice balls. If they are the start of a game, close this and start that game first.";
  if (first?.state === "held") return "Scoring on this lane has stopped until you place or drop these balls.";
  if (first?.state === "waiting")
    return "These balls will be scored when their turn comes. Drop any that was practice. If the pair's other lane has bowled and is not scoring, check its pinsetter.";
  return "These balls were not scored. They do not hold up the lane.";
}

function actionInWords({ place = [], drop = [], resume }: Settlement): string {
  const dropping = `Drop ${counted(drop.length, "ball")}`;
  if (place.length > 0)
    return drop.length > 0
      ? `${dropping} and place the rest in order`
      : `Place ${counted(place.length, "ball")} in order`;
  if (drop.length > 0) return dropping;
  return resume ? "Score them as their turns come" : "Leave them for later";
}

function lossInWords(balls: readonly HeldBall[]): string {
  return `${counted(balls.length, "ball")} will be lost for good: ${listed(balls.map(({ text }) => text))}.`;
}

function turnInWords({ name, bowlerName, frame, ball, rack }: Turn): string {
  return `${bowlerName ?? name}, ${rack.scoring.words.frame} ${frame}, ${ordinalBall(ball)}`;
}

function gameOption(game: Game): readonly [string, string] {
  return [game.id, `Game ${game.series.number}: ${namesIn(game)}`];
}
