// Starts a party's next game, and sells them more if they have used up what they bought.

import { Pending } from "../shared/cache.tsx";
import { Form, type Submission } from "../shared/controls/form.tsx";
import { usePolled } from "../shared/old-polling.ts";
import { gamesLeft, useDesk } from "./desk.ts";
import { GamesSold, gamesSoldIn } from "./games-sold.tsx";

export function PlayAgain({ gameId: id, onDone }: { gameId: string; onDone: () => void }) {
  const { client, ticket, change } = useDesk();
  const read = usePolled(() => client.getGame(id));
  const game = read.answer;
  if (!game) return <Pending on={read} />;
  const number = game.series.number + 1;
  const start = async (fields: FormData, { keyed }: Submission) => {
    const maxGames = gamesSoldIn(fields);
    const asDesk = { id, token: ticket.token };
    if (maxGames !== game.maxGames && maxGames) await client.changeGame(asDesk, { maxGames }, keyed(maxGames));
    await client.next(asDesk, {}, keyed("next"));
  };
  return (
    <Form action={`Start game ${number}`} onSubmit={(...submitted) => change(start(...submitted)).then(onDone)}>
      <p>The same people play, with the same handicaps. Their links go on working.</p>
      {gamesLeft(game) === 0 && <p class="banner">They have no games left, so this sells them more.</p>}
      <GamesSold sold={game.maxGames && Math.max(game.maxGames, number)} least={number} />
    </Form>
  );
}
