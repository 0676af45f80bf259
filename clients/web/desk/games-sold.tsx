// What a party has paid for: selling it one more game or half an hour, taking that back, and setting either outright.

import { useRef, useState } from "preact/hooks";
import { minutesAfterAdding } from "../../../domain/alley/party.ts";
import { MAX_MINUTES } from "../../../domain/bowling/party.ts";
import { MAX_GAMES } from "../../../domain/index.ts";
import type { Game } from "../../client/index.ts";
import { counted } from "../../words.ts";
import { Failure, isUnanswered, useAttempt } from "../shared/controls/attempt.tsx";
import { Button } from "../shared/controls/button.tsx";
import { Field, Form, numberIn } from "../shared/controls/form.tsx";
import { minutesInWords } from "./alley-time.ts";
import { type Desk, useDesk } from "./desk.ts";
import { gamesSold, type PartySummary, summaryOf } from "./party.tsx";
import { editLatest } from "./party-edits.ts";
import { Undoable } from "./undoable.tsx";

export const MORE_MINUTES = 30;

/** A party stops at whichever of these runs out first. */
export interface Sold {
  readonly maxGames?: number;
  readonly minutes?: number;
}

export function soldTo(party: PartySummary): Sold {
  const { startedAt = "", endsAt } = party;
  const minutes = endsAt ? Math.round((Date.parse(endsAt) - Date.parse(startedAt)) / 60_000) : undefined;
  return { maxGames: gamesSold(party), minutes };
}

function isSame(one: Sold, other: Sold): boolean {
  return one.maxGames === other.maxGames && one.minutes === other.minutes;
}

function soldInWords({ maxGames, minutes }: Sold): string {
  const parts = [maxGames && counted(maxGames, "game"), minutes && minutesInWords(minutes)];
  return parts.filter(Boolean).join(" and ") || "no limit";
}

/** Changes what was sold, unless another desk has changed it since the clerk saw it as `seen`. */
export function changeSale(desk: Desk, gameId: string, seen: Sold, changes: Sold): Promise<Game> {
  return editLatest(desk, gameId, (game, ticket) => {
    const sold = soldTo(summaryOf(game));
    if (!isSame(sold, seen)) throw new SaleChanged(sold);
    if (changes.maxGames && changes.maxGames < game.series.number)
      throw new Error(`They have already started game ${game.series.number}.`);
    return desk.client.changeGame(ticket, changes);
  });
}

class SaleChanged extends Error {
  readonly sold: Sold;

  constructor(sold: Sold) {
    super(
      `Their sale has just been changed, to ${soldInWords(sold)} in all. Check it, and try again if need be.`,
    );
    this.sold = sold;
  }
}

/** One press's sale: what to say of it, what the party then has, and the change that takes it back. */
interface Extra {
  readonly text: string;
  readonly after: Sold;
  readonly undo: Sold;
}

interface SellMoreProps {
  readonly gameId: string;
  readonly party: PartySummary;
  /** Whether the first button is the panel's main action. */
  readonly isMain: boolean;
  readonly onChanged: (game: Game) => void;
}

/**
 * A party is offered more only of what it was sold. One more game for a party that bought time, or more time for one
 * that bought games, would be a second limit, and could end its evening sooner.
 */
export function SellMore({ gameId, party, isMain, onChanged }: SellMoreProps) {
  const desk = useDesk();
  const { busy, failure, run } = useAttempt();
  const [made, setMade] = useState<Extra>();
  const [tried, setTried] = useState<Extra>();
  const sold = soldTo(party);
  const { maxGames, minutes } = sold;
  // The board may show a sale whose answer was lost. Saying "Try again" would then sell it twice.
  const hasArrived = isUnanswered(failure) && tried !== undefined && isSame(sold, tried.after);
  const last = hasArrived ? tried : made;
  const isOutdated = useIsOutdated(failure, sold);
  const change = (seen: Sold, changes: Sold, extra?: Extra) => {
    setTried(extra);
    setMade(last);
    const changing = () => desk.withRefresh(changeSale(desk, gameId, seen, changes)).then(onChanged);
    return run(() => changing().then(() => setMade(extra)));
  };
  const sell = (text: string, changes: Sold, undo: Sold) =>
    change(sold, changes, { text, after: { ...sold, ...changes }, undo });
  const addGame = () => sell("Added a game.", { maxGames: (maxGames ?? 0) + 1 }, { maxGames });
  const addTime = () =>
    sell(
      `Added ${MORE_MINUTES} minutes.`,
      { minutes: minutesAfterAdding(party, MORE_MINUTES, Date.now()) },
      { minutes },
    );
  const kindOf = (isFirst: boolean) => (isMain && isFirst ? "button primary" : "button");
  return (
    <>
      {maxGames !== undefined && (
        <Button kind={kindOf(true)} off={busy || maxGames >= MAX_GAMES} onPress={addGame}>
          +1 game
        </Button>
      )}
      {minutes !== undefined && (
        <Button kind={kindOf(maxGames === undefined)} off={busy || minutes >= MAX_MINUTES} onPress={addTime}>
          {`+${MORE_MINUTES} minutes`}
        </Button>
      )}
      {last && isSame(last.after, sold) && (
        <Undoable
          busy={busy}
          onUndo={() => change(last.after, last.undo)}
        >{`${last.text} ${soldInWords(last.after)} in all.`}</Undoable>
      )}
      <Failure of={hasArrived || isOutdated ? undefined : failure} />
    </>
  );
}

/** True if a `SaleChanged` message is out of date: the panel showed the sale that it quotes, which has changed since. */
function useIsOutdated(failure: Error | undefined, sold: Sold): boolean {
  const shown = useRef<Error>(undefined);
  const isCurrent = failure instanceof SaleChanged && isSame(failure.sold, sold);
  if (isCurrent) shown.current = failure;
  return !isCurrent && shown.current === failure;
}

/** Sets the games and the minutes outright. The API can change a limit but cannot remove one. */
export function SoldForm({ game, onDone }: { game: Game; onDone: () => void }) {
  const desk = useDesk();
  const [shown] = useState(() => soldTo(summaryOf(game)));
  const [seen, setSeen] = useState(shown);
  const save = async (fields: FormData) => {
    const ifEdited = (name: keyof Sold) =>
      numberIn(fields, name) === shown[name] ? undefined : numberIn(fields, name);
    const changes = { maxGames: ifEdited("maxGames"), minutes: ifEdited("minutes") };
    if (changes.maxGames || changes.minutes)
      await desk.withRefresh(changeSale(desk, game.id, seen, changes)).catch((failure) => {
        if (failure instanceof SaleChanged) setSeen(failure.sold);
        throw failure;
      });
    onDone();
  };
  const field = (label: string, name: keyof Sold, min: number, max: number) => (
    <Field
      label={label}
      name={name}
      type="number"
      min={min}
      max={max}
      defaultValue={shown[name]}
      placeholder="No limit"
      required={shown[name] !== undefined}
    />
  );
  return (
    <Form action="Save" onSubmit={save}>
      <div class="fields">
        {field("Games sold", "maxGames", game.series.number, MAX_GAMES)}
        {field("Minutes sold", "minutes", 1, MAX_MINUTES)}
      </div>
      <p class="quiet">
        Both count from the party's start. With both, it stops at whichever runs out first. A limit can be
        changed later, but not removed.
      </p>
    </Form>
  );
}
