// What the desk can do on a lane, sorted by what the lane's state calls for.

import {
  ArrowLeftRight,
  Ban,
  Eraser,
  Hand,
  type LucideIcon,
  Pencil,
  Play,
  QrCode,
  Receipt,
  Repeat,
  Trophy,
  Tv,
  Unlock,
  Wrench,
} from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useContext } from "preact/hooks";
import { counted } from "../../words.ts";
import { ADDRESSES } from "../shared/addresses.ts";
import type { Action } from "../shared/controls/menu.tsx";
import { TaskContext } from "../shared/controls/task.tsx";
import { GameLinks } from "../shared/game-actions.tsx";
import { lanesInWords } from "../shared/words.ts";
import { type Cleared, ClearLane, clearFinished } from "./clearing.tsx";
import { type Desk, useDesk } from "./desk.ts";
import { GameDetails } from "./game-details.tsx";
import { SoldForm } from "./games-sold.tsx";
import { HeldBalls, HeldBallsFirst } from "./held-balls.tsx";
import type { LaneGroup } from "./lane-groups.ts";
import { LaneOptions } from "./lane-options.tsx";
import { LatestGame } from "./latest-game.tsx";
import { MoveParty } from "./placement.tsx";
import { PlayAgain } from "./play-again.tsx";
import { StartForm } from "./start-form.tsx";

export interface LaneActions {
  /** What the lane's state calls for, the most pressing first. A party that is bowling needs nothing. */
  readonly first: readonly Action[];
  readonly usual: readonly Action[];
  /** For the menu. */
  readonly rare: readonly Action[];
}

type Draw = (close: () => void) => ComponentChildren;

/** What the actions of one tile are made from. */
interface ActionMaker {
  readonly desk: Desk;
  readonly group: LaneGroup;
  /** Opens a dialog that stays open, and keeps acting on this game, whatever happens to the lane meanwhile. */
  readonly task: (text: string, icon: LucideIcon, title: string, draw: Draw) => Action;
  /** For an action that asks nothing, because it is easily taken back. */
  readonly atOnce: (text: string, icon: LucideIcon, work: () => Promise<unknown>) => Action;
}

export function useLaneActions(
  group: LaneGroup,
  run: (work: () => Promise<unknown>) => unknown,
  onCleared: (cleared: Cleared) => void,
): LaneActions {
  const desk = useDesk();
  const begin = useContext(TaskContext);
  const maker: ActionMaker = {
    desk,
    group,
    task: (text, icon, title, draw) => ({ text, icon, onPress: () => begin({ title, draw }) }),
    atOnce: (text, icon, work) => ({ text, icon, onPress: () => run(() => desk.withRefresh(work())) }),
  };
  const { start, held, openOrClose, equipment } = actionsOnLanes(maker);
  const { gameId, teams } = group.lane;
  if (group.state === "closed") return { first: [...openOrClose, ...held], usual: [], rare: equipment };
  if (!gameId) return { first: [...held, start], usual: [], rare: [...equipment, ...openOrClose] };
  const { again, links, edit, sold, match } = actionsOnGame(maker, gameId);
  const { move, broken, clear } = waysOffTheLane(maker, gameId, onCleared);
  const isOpen = group.closed.length === 0;
  const isFinished = group.state === "finished";
  const called = isFinished
    ? [isOpen && start, clear, !teams && again]
    : [isOpen ? group.state === "between" && again : move];
  const lastResorts = isFinished ? [] : [isOpen && start, { ...clear, danger: true }];
  return {
    first: given([...held, ...called]),
    usual: given([links, !called.includes(move) && move]),
    rare: given([teams && match, edit, sold, ...equipment, ...broken, ...openOrClose, ...lastResorts]),
  };
}

/** On a pair, all but `start` come once for each lane, and name it. */
function actionsOnLanes({ desk, group: { lane, lanes }, task, atOnce }: ActionMaker) {
  const { client, ticket, choice } = desk;
  const onPair = (words: string) => (lanes.length > 1 ? words : "");
  return {
    start: task("Start game", Play, "Start game", (close) => (
      <StartForm
        lane={lane.number}
        onDone={(game) => {
          close();
          choice.showSale([game]);
        }}
      />
    )),
    held: lanes.flatMap(({ number, heldBalls = 0 }) => {
      const text = `Place ${counted(heldBalls, "held ball")}${onPair(` of lane ${number}`)}`;
      const draw: Draw = (close) => <HeldBalls lane={number} onDone={close} />;
      return heldBalls > 0 ? task(text, Hand, `Held balls on lane ${number}`, draw) : [];
    }),
    openOrClose: lanes.map(({ number, closed }) =>
      atOnce(`${closed ? "Open" : "Close"} lane${onPair(` ${number}`)}`, closed ? Unlock : Ban, () =>
        client.alleys.changeLane(ticket, number, { closed: !closed }),
      ),
    ),
    equipment: lanes.map(({ number }) =>
      task(`Screen and pinsetter${onPair(` of lane ${number}`)}`, Tv, `Lane ${number}`, () => (
        <LaneOptions number={number} />
      )),
    ),
  };
}

function actionsOnGame({ desk, group: { lane, numbers }, task, atOnce }: ActionMaker, gameId: string) {
  const { client, ticket, choice } = desk;
  const here = lanesInWords(numbers);
  const again = lane.teams ? "Next game" : "Play again";
  return {
    again: task(again, Repeat, `${again} on ${here}`, (close) => (
      <PlayAgain gameId={gameId} lanes={numbers} onDone={close} />
    )),
    links: task("Links", QrCode, `Links for ${here}`, () => (
      <GameLinks game={{ id: gameId, token: ticket.token }} onEnded={() => choice.hideCode(gameId)} />
    )),
    edit: task("Edit game", Pencil, `Edit the game on ${here}`, (close) => (
      <GameDetails gameId={gameId} onDeleted={close} />
    )),
    sold: task("Games and time sold", Receipt, `Sold on ${here}`, (close) => (
      <LatestGame gameId={gameId}>{({ game }) => <SoldForm game={game} onDone={close} />}</LatestGame>
    )),
    // The board does not say which league it is.
    match: atOnce("Open the match", Trophy, async () => {
      const { league } = await client.getGame(gameId);
      if (league) location.hash = ADDRESSES.leagueLanes(league.id, league.week);
    }),
  };
}

function waysOffTheLane(
  { desk, group, task, atOnce }: ActionMaker,
  gameId: string,
  onCleared: (cleared: Cleared) => void,
) {
  const { lane, numbers, closed, state } = group;
  const here = lanesInWords(numbers);
  const moving = (text: string, icon: LucideIcon, broken?: number) =>
    task(text, icon, `Move from ${here}`, (close) => (
      <HeldBallsFirst lanes={numbers}>
        <MoveParty gameId={gameId} from={group} broken={broken} onDone={close} />
      </HeldBallsFirst>
    ));
  const askToClear: Draw = (close) => (
    <ClearLane
      gameId={gameId}
      from={group}
      onCleared={(cleared) => {
        close();
        onCleared(cleared);
      }}
    />
  );
  return {
    move: moving("Move", ArrowLeftRight),
    broken: numbers
      .filter((number) => !closed.includes(number))
      .map((number) =>
        moving(numbers.length > 1 ? `Lane ${number} is broken` : "Lane is broken", Wrench, number),
      ),
    clear:
      state === "finished"
        ? atOnce("Clear", Eraser, () => clearFinished(desk, gameId, lane.number).then(onCleared))
        : task("Clear", Eraser, `Clear ${here}`, askToClear),
  };
}

function given(actions: readonly (Action | false | undefined)[]): Action[] {
  return actions.flatMap((action) => action || []);
}
