// The games that a party has paid for: the field that asks how many, and the form that starts the next one.

import type { ComponentChildren } from "preact";
import { isPastSeries } from "../../../domain/bowling/past-series.ts";
import { MAX_GAMES } from "../../../domain/index.ts";
import { Pending, useQuery } from "../shared/cache.tsx";
import { Field, Form, numberIn, type Submission } from "../shared/controls/form.tsx";
import { alleyKey } from "../shared/queries.ts";
import { StayingFields, turnoverIn } from "../shared/staying.tsx";
import { playedWords } from "../shared/words.ts";
import { gamesLeft, useDesk } from "./desk.ts";

interface GamesSoldFieldProps {
  /** Absent for a series with no limit. */
  readonly sold?: number;
  /** The lowest number that may be entered. @default 1 */
  readonly least?: number;
  /**
   * Whether the field must be filled in. The API can change a limit but cannot remove it, so a series that has
   * a limit must keep one. @default true if `sold` is set
   */
  readonly required?: boolean;
}

export function GamesSoldField({ sold, least = 1, required = sold !== undefined }: GamesSoldFieldProps) {
  return (
    <Field
      label={required ? "Games sold in all" : "Games sold"}
      name="sold"
      type="number"
      min={least}
      max={MAX_GAMES}
      defaultValue={sold}
      placeholder={required ? undefined : "No limit"}
      required={required}
    />
  );
}

export function gamesSoldIn(fields: FormData): number | undefined {
  return numberIn(fields, "sold");
}

interface PlayAgainProps {
  readonly gameId: string;
  /** The form that starts a new series, which is shown instead if this series is past. */
  readonly newSeries: ComponentChildren;
  readonly onDone: () => void;
}

/** Starts a party's next game, and sells them more games if they have played all that they bought. */
export function PlayAgain({ gameId: id, newSeries, onDone }: PlayAgainProps) {
  const { client, ticket, withRefresh: change } = useDesk();
  const read = useQuery({
    key: [...alleyKey(ticket.id), "party", id],
    read: async () => {
      const [game, series] = await Promise.all([client.getGame(id), client.getSeries(id)]);
      return { game, series };
    },
  });
  const party = read.answer;
  if (!party) return <Pending on={read} />;
  const { game } = party;
  if (isPastSeries(game, Date.now() - Date.parse(game.playedAt)))
    return (
      <>
        <p class="banner">{`That game is from ${playedWords(game)}. A game bowled now starts a new series.`}</p>
        {newSeries}
      </>
    );
  const number = game.series.number + 1;
  const start = async (fields: FormData, { keyed }: Submission) => {
    const turnover = turnoverIn(fields, party);
    const maxGames = gamesSoldIn(fields);
    const gameTicket = { id, token: ticket.token };
    if (maxGames !== game.maxGames && maxGames)
      await client.changeGame(gameTicket, { maxGames }, keyed(maxGames));
    await client.next(gameTicket, turnover, keyed(turnover));
  };
  return (
    <Form action={`Start game ${number}`} onSubmit={(...submitted) => change(start(...submitted)).then(onDone)}>
      <p>Who is staying? They keep their handicaps, and their links go on working.</p>
      <StayingFields {...party} />
      {gamesLeft(game) === 0 && <p class="banner">They have no games left, so this sells them more.</p>}
      <GamesSoldField sold={game.maxGames && Math.max(game.maxGames, number)} least={number} />
    </Form>
  );
}
