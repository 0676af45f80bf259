// One game as the desk sees it: whom it counts for, how many games were sold, and the ways to mend it.

import { useState } from "preact/hooks";
import type { PlayerCard } from "../../../domain/index.ts";
import type { Bowler } from "../../client/index.ts";
import { ADDRESSES } from "../shared/addresses.ts";
import { Pending } from "../shared/cache.tsx";
import { Failure, useAttempt } from "../shared/controls/attempt.tsx";
import { Confirmation, DialogButton } from "../shared/controls/dialog.tsx";
import { Field, Form, type Submission } from "../shared/controls/form.tsx";
import { ScoreButton } from "../shared/game-actions.tsx";
import { usePolled } from "../shared/old-polling.ts";
import { formatInWords, timeInWords } from "../shared/words.ts";
import { useDesk } from "./desk.ts";
import { GamesSold, gamesSoldIn } from "./games-sold.tsx";
import { MoveGame } from "./move-game.tsx";
import { useRegulars } from "./regular-list.ts";
import { Suggestions } from "./suggestions.tsx";

const DELETING = "The game goes for good: from its lanes, from Games, and from its regulars' averages.";

export function GameDetails({ gameId: id, onDeleted }: { gameId: string; onDeleted: () => void }) {
  const { client, ticket, change } = useDesk();
  const read = usePolled(() => client.alleys.getGame(ticket, id));
  const bowlers = useRegulars();
  if (!read.answer || !bowlers.answer) return <Pending on={read.answer ? bowlers : read} />;
  const { game, regulars } = read.answer;
  const asDesk = { id, token: ticket.token };
  const sell = async (fields: FormData, { keyed }: Submission) => {
    const maxGames = gamesSoldIn(fields) as number;
    await change(client.changeGame(asDesk, { maxGames }, keyed(maxGames))).then(read.refresh);
  };
  const rows = game.players.map((player) => (
    <PlayerRow
      key={player.number}
      player={player}
      bowlerId={regulars.find((regular) => regular.player === player.number)?.bowlerId}
      bowlers={bowlers.answer ?? []}
      onLink={(bowlerId) => client.alleys.setRegular(ticket, id, player.number, bowlerId).then(read.refresh)}
    />
  ));
  return (
    <>
      <p class="quiet" role="status">{`${timeInWords(game.playedAt)} · ${formatInWords(game)}`}</p>
      <ol class="rows players">{rows}</ol>
      <Pending on={read} />
      <Form action="Save" kind="inline second" onSubmit={sell}>
        <GamesSold sold={game.maxGames} least={game.series.number} required />
      </Form>
      <div class="buttons">
        <ScoreButton text="Correct scores" gameId={id} address={ADDRESSES.correct} />
        <DialogButton text="Put on a lane">{(close) => <MoveGame gameId={id} onDone={close} />}</DialogButton>
        <Confirmation
          text="Delete game"
          warning={DELETING}
          onConfirm={({ keyed }) => change(client.deleteGame(asDesk, keyed(id))).then(onDeleted)}
        />
      </div>
    </>
  );
}

interface PlayerRowProps {
  readonly player: PlayerCard;
  /** The regular whom this player's game counts for. */
  readonly bowlerId?: string;
  readonly bowlers: readonly Bowler[];
  /** With nothing, the player becomes a guest. */
  readonly onLink: (bowlerId?: string) => Promise<void>;
}

function PlayerRow({ player: { name, totalWithHandicap }, bowlerId, bowlers, onLink }: PlayerRowProps) {
  const regular = bowlers.find(({ id }) => id === bowlerId);
  return (
    <li>
      <div>
        <bdi>{name}</bdi>
        <small class="quiet">{regular ? `Counts for ${regular.name}` : "Guest"}</small>
      </div>
      <b>{totalWithHandicap}</b>
      {regular ? (
        <Confirmation
          text="Unlink"
          title={`Unlink ${name}`}
          warning={`This game will no longer count for ${regular.name}.`}
          onConfirm={() => onLink()}
        />
      ) : (
        <DialogButton text="Link" title={`Link ${name} to a regular`}>
          {() => <Linking bowlers={bowlers} onLink={onLink} />}
        </DialogButton>
      )}
    </li>
  );
}

function Linking({ bowlers, onLink }: Pick<PlayerRowProps, "bowlers" | "onLink">) {
  const { failure, run } = useAttempt();
  const [typed, setTyped] = useState("");
  return (
    <>
      <p>The game will count in the average of the regular whom you pick. Add new regulars under Bowlers.</p>
      <Field
        label="Find a regular"
        type="search"
        autofocus
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      <Suggestions regulars={bowlers} typed={typed} verb="Link to" onPick={({ id }) => run(() => onLink(id))} />
      <Failure of={failure} />
    </>
  );
}
