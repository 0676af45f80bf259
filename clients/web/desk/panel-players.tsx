// The players in the lane's panel: their scores, their bumpers, renaming one or taking one out, and adding a latecomer.

import { Pencil, UserPlus } from "lucide-preact";
import { useContext, useState } from "preact/hooks";
import { hasLeft, seatOf } from "../../../domain/bowling/series.ts";
import type { PlayerCard } from "../../../domain/index.ts";
import type { Game, PlayerChanges, Ticket } from "../../client/index.ts";
import { nameKey } from "../../files/names.ts";
import { Failure, useAttempt } from "../shared/controls/attempt.tsx";
import { Button } from "../shared/controls/button.tsx";
import { Field, Form, numberIn, textIn } from "../shared/controls/form.tsx";
import { ScoreField } from "../shared/controls/score-field.tsx";
import { TaskButton, TaskContext } from "../shared/controls/task.tsx";
import { useDesk } from "./desk.ts";
import { type Latest, LatestGame } from "./latest-game.tsx";
import { type PartySummary, shownTotal } from "./party.tsx";
import { editLatest } from "./party-edits.ts";

interface PlayersProps {
  readonly gameId: string;
  readonly party: PartySummary;
  readonly onChanged: (game: Game) => void;
}

/** A player as the clerk saw them. */
interface Seen {
  readonly gameId: string;
  readonly number: number;
  readonly name: string;
}

export function PanelPlayers({ gameId, party: { players = [], status, teams }, onChanged }: PlayersProps) {
  const desk = useDesk();
  const begin = useContext(TaskContext);
  const { failure, run } = useAttempt();
  const setBumpers = (seen: Seen, bumpers: boolean) =>
    editLatest(desk, gameId, (game, ticket) => {
      // Bumpers take a game out of an average, which must not happen to one that was bowled without them.
      if (game.status === "finished")
        throw new Error("That game is over. Set bumpers once the next has started.");
      return desk.client.changePlayer(ticket, findAgain(game, seen).number, { bumpers });
    });
  const rows = players.map(({ name, total, handicap, bumpers = false, withdrawn }, index) => {
    const seen = { gameId, number: index + 1, name };
    const draw = (close: () => void) => (
      <Rename
        player={seen}
        canLeave={status === "playing" && !withdrawn}
        onChanged={onChanged}
        onDone={close}
      />
    );
    return (
      <li key={index} class={withdrawn ? "gone" : undefined}>
        <Button
          kind="player-name"
          label={`Rename ${name}`}
          onPress={() => begin({ title: `Rename ${name}`, draw })}
        >
          <bdi>{name}</bdi>
          <Pencil />
        </Button>
        <b>{shownTotal({ total, handicap }, Boolean(teams))}</b>
        {status === "playing" && (
          <button
            type="button"
            class="switch"
            role="switch"
            aria-checked={bumpers}
            aria-label={`Bumpers for ${name}`}
            onClick={() => run(() => desk.withRefresh(setBumpers(seen, !bumpers)).then(onChanged))}
          />
        )}
      </li>
    );
  });
  return (
    <div class="panel-players">
      {status === "playing" && (
        <div class="spread">
          <TaskButton text="Add player" icon={UserPlus} kind="button plain">
            {(close) => (
              <LatestGame gameId={gameId}>
                {(latest) => <AddPlayer latest={latest} onChanged={onChanged} onDone={close} />}
              </LatestGame>
            )}
          </TaskButton>
          <small aria-hidden="true">Bumpers</small>
        </div>
      )}
      <Failure of={failure} />
      <ol>{rows}</ol>
      {teams && <small class="quiet">Scratch scores</small>}
    </div>
  );
}

class Renamed extends Error {
  readonly player: Seen;

  constructor(was: string, player: Seen) {
    super(`${was} has just been changed to ${player.name}. Try again if that is who you mean.`);
    this.player = player;
  }
}

/** Finds the player in the party's latest game, where they may have another number. Throws if they have changed. */
function findAgain(game: Game, seen: Seen): PlayerCard {
  const namesakes = game.players.filter(({ name }) => name === seen.name);
  const player =
    game.id === seen.gameId ? game.players[seen.number - 1] : namesakes.length === 1 && namesakes[0];
  if (!player) throw new Error(`${seen.name} is not in the game that they are bowling now.`);
  if (player.name !== seen.name) throw new Renamed(seen.name, { ...seen, name: player.name });
  return player;
}

interface EditProps {
  readonly onChanged: (game: Game) => void;
  readonly onDone: () => void;
}

function Rename({ player, canLeave, onChanged, onDone }: EditProps & { player: Seen; canLeave: boolean }) {
  const desk = useDesk();
  const [seen, setSeen] = useState(player);
  const change = (changes: PlayerChanges) =>
    editLatest(desk, seen.gameId, (game, ticket) =>
      desk.client.changePlayer(ticket, findAgain(game, seen).number, changes),
    ).catch((failure) => {
      if (failure instanceof Renamed) setSeen(failure.player);
      throw failure;
    });
  const save = (changes: PlayerChanges) => desk.withRefresh(change(changes)).then(onChanged).then(onDone);
  return (
    <>
      <Form action="Rename" onSubmit={(fields) => save({ name: textIn(fields, "name") })}>
        <Field
          label="Name"
          name="name"
          defaultValue={player.name}
          autocapitalize="words"
          autofocus
          required
          onFocus={(event) => event.currentTarget.select()}
        />
      </Form>
      {canLeave && (
        <Form action={`${seen.name} is not bowling`} kind="second" onSubmit={() => save({ withdrawn: true })} />
      )}
    </>
  );
}

function AddPlayer({ latest: { game, series }, onChanged, onDone }: EditProps & { latest: Latest }) {
  const desk = useDesk();
  const { client } = desk;
  const edit = (change: (latest: Game, ticket: Ticket) => Promise<Game>) =>
    desk
      .withRefresh(editLatest(desk, game.id, change))
      .then(onChanged)
      .then(onDone);
  const seats = game.players.map((player) => seatOf(game.series.number, player));
  // A league's members come and go by its lineups.
  const away = game.league ? [] : series.players.filter(({ seat }) => !seats.includes(seat));
  const add = (fields: FormData) =>
    edit((latest, ticket) => {
      const name = textIn(fields, "name");
      // This also stops a second desk, or a second try after a lost reply, from adding somebody twice.
      const namesake = [...latest.players, ...away].find((known) => nameKey(known.name) === nameKey(name));
      if (namesake)
        throw new Error(`${namesake.name} is in this party already. For somebody else, add an initial.`);
      const bumpers = fields.has("bumpers") || undefined;
      return client.addPlayer(ticket, { name, handicap: numberIn(fields, "handicap"), bumpers });
    });
  const bringBack = (name: string, change: Parameters<typeof edit>[0]) => (
    <Form key={name} action={`Bring back ${name}`} kind="second" onSubmit={() => edit(change)} />
  );
  return (
    <>
      <Form action="Add player" onSubmit={add}>
        <div class="fields">
          <Field label="Name" name="name" autocapitalize="words" autofocus required />
          <ScoreField of={game} label="Handicap" name="handicap" />
        </div>
        <Field label="With bumpers" name="bumpers" type="checkbox" />
        <p class="quiet">
          They bowl the frames that they have missed first. The others wait until the screen shows their own
          name.
        </p>
      </Form>
      {away.map(({ name, seat }) => bringBack(name, (_, ticket) => client.addPlayer(ticket, { seat })))}
      {game.players.filter(hasLeft).map(({ name, number }) =>
        bringBack(name, (latest, ticket) =>
          client.changePlayer(ticket, findAgain(latest, { gameId: game.id, number, name }).number, {
            withdrawn: false,
          }),
        ),
      )}
    </>
  );
}
