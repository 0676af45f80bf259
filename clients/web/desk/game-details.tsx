// The dialog that edits one of the alley's games: who its players are, the party's name and sale, its date and its lane.

import { useState } from "preact/hooks";
import { seatOf } from "../../../domain/bowling/series.ts";
import type { PlayerCard } from "../../../domain/index.ts";
import type { AlleyGame, AlleyTicket, Game, PinfallClient } from "../../client/index.ts";
import { ADDRESSES } from "../shared/addresses.ts";
import { Pending, type QueryKey, useCache, useQuery } from "../shared/cache.tsx";
import { ClaimedPlayers } from "../shared/claimed-players.tsx";
import { Failure, failureInWords, hasStatus, useAttempt } from "../shared/controls/attempt.tsx";
import { Button } from "../shared/controls/button.tsx";
import { Confirmation, DialogButton } from "../shared/controls/dialog.tsx";
import { Field, Form, type Submission, textIn } from "../shared/controls/form.tsx";
import { ScoreButton } from "../shared/game-actions.tsx";
import { DateForm, playedInZone } from "../shared/game-date.tsx";
import { FORM_KEY } from "../shared/namesakes.ts";
import { alleyKey } from "../shared/queries.ts";
import { formatInWords, lanesInWords, listed } from "../shared/words.ts";
import { lanesOfGame, useDesk } from "./desk.ts";
import { SoldForm } from "./games-sold.tsx";
import { shownTotal, stillToBowl, summaryOf } from "./party.tsx";
import { PutOnLane } from "./placement.tsx";
import { type Regular, RegularHint, RegularSuggestions, useRegulars } from "./regulars.tsx";

/** The prefix of the alley's lists of games. */
export function gamesKey(alley: string): QueryKey {
  return [...alleyKey(alley), "games"];
}

/** A game, and all the games of its series in order. */
interface GameInSeries extends AlleyGame {
  readonly series: readonly AlleyGame[];
}

export function GameDetails({ gameId: id, onDeleted }: { gameId: string; onDeleted: () => void }) {
  const desk = useDesk();
  const { client, ticket, alley, may, withRefresh: change } = desk;
  const read = useQuery({
    key: [...alleyKey(ticket.id), "game", id],
    read: () => readSeries(client, ticket, id),
  });
  const regulars = useRegulars();
  const cache = useCache();
  if (!read.answer || !regulars.answer) return <Pending on={read.answer ? regulars : read} />;
  const { game, series } = read.answer;
  const gameTicket = { id, token: ticket.token };
  const lanes = lanesOfGame(desk, series.at(-1)?.game.id ?? id);
  const where = lanes.length > 0 ? ` · The party is on ${lanesInWords(lanes)}` : "";
  // A new date or name changes the alley's list too.
  const onRelisted = () => Promise.all([read.refresh(), cache.refresh(gamesKey(ticket.id))]);
  const rows = game.players.map((player) => (
    <PlayerRow
      key={player.number}
      game={game}
      player={player}
      links={linksOf(series, seatOf(game.series.number, player))}
      regulars={regulars.answer ?? []}
      onChange={read.refresh}
    />
  ));
  return (
    <>
      <p
        class="quiet"
        role="status"
      >{`${playedInZone(game, alley.timeZone)} · ${formatInWords(game)}${where}`}</p>
      <ol class="rows players">{rows}</ol>
      <ClaimedPlayers game={game} token={ticket.token} onFreed={read.refresh} />
      <Pending on={read} />
      <div class="buttons">
        <ScoreButton text="Correct scores" gameId={id} address={ADDRESSES.correct} />
        <DialogButton text="Change date">
          {(close) => (
            <DateForm
              games={[{ ...game, ...gameTicket }]}
              timeZone={alley.timeZone}
              onDone={() => onRelisted().then(close)}
            />
          )}
        </DialogButton>
        {!game.league && (
          <DialogButton text="Party's name">
            {(close) => (
              <PartyNameForm first={series[0]?.game ?? game} onDone={() => onRelisted().then(close)} />
            )}
          </DialogButton>
        )}
        <DialogButton text="Games and time sold">
          {(close) => <SoldForm game={series.at(-1)?.game ?? game} onDone={() => read.refresh().then(close)} />}
        </DialogButton>
        <DialogButton text="Put on a lane">{(close) => <PutOnLane game={game} onDone={close} />}</DialogButton>
        {may("deleteGame") && (
          <Confirmation
            text="Delete game"
            warning={deletionInWords(game)}
            onConfirm={({ keyed }) => change(client.deleteGame(gameTicket, keyed(id))).then(onDeleted)}
          />
        )}
      </div>
    </>
  );
}

/** Needs the series' first game, from which the API passes the name on to the others. */
function PartyNameForm({ first, onDone }: { first: Game; onDone: () => void }) {
  const { client, ticket, withRefresh } = useDesk();
  const save = async (fields: FormData, { keyed }: Submission) => {
    const changes = { party: textIn(fields, "party") };
    await withRefresh(client.changeGame({ id: first.id, token: ticket.token }, changes, keyed(changes)));
    onDone();
  };
  return (
    <Form action="Save" onSubmit={save}>
      <Field label="Name" name="party" defaultValue={first.party} autocapitalize="words" autofocus required />
    </Form>
  );
}

function deletionInWords(game: Game): string {
  const sale = stillToBowl({ ...summaryOf(game), status: "finished" }, Date.now());
  return [
    "The game goes for good: from its lanes, from Games, and from its regulars' averages.",
    sale.length > 0 ? `The party also loses ${listed(sale)}.` : [],
    "A guest whose account picked their name keeps their own result.",
  ]
    .flat()
    .join(" ");
}

async function readSeries(client: PinfallClient, alley: AlleyTicket, id: string): Promise<GameInSeries> {
  const own = await client.alleys.getGame(alley, id);
  const { number, next } = own.game.series;
  const { games } = number > 1 || next ? await client.getSeries(id) : { games: [{ id }] };
  const series = games.map((each) => (each.id === id ? own : client.alleys.getGame(alley, each.id)));
  return { ...own, series: await Promise.all(series) };
}

/** One of a person's games, by its number, and the id of the regular whom it counts for. A guest's has none. */
interface Link {
  readonly game: number;
  readonly bowlerId?: string;
}

function linksOf(series: readonly AlleyGame[], seat: number): Link[] {
  return series.flatMap(
    ({
      game: {
        players,
        series: { number },
      },
      regulars,
    }) => {
      const own = players.find((player) => seatOf(number, player) === seat);
      return own
        ? { game: number, bowlerId: regulars.find(({ player }) => player === own.number)?.bowlerId }
        : [];
    },
  );
}

interface PlayerRowProps {
  readonly game: Game;
  readonly player: PlayerCard;
  readonly links: readonly Link[];
  readonly regulars: readonly Regular[];
  readonly onChange: () => Promise<void>;
}

function PlayerRow({ game, player, links, regulars, onChange }: PlayerRowProps) {
  const { name } = player;
  // A game keeps the id of a regular who has been deleted, and then counts for nobody.
  const regularOf = (link?: Link) => regulars.find(({ id }) => id === link?.bowlerId);
  const regular = regularOf(links.find((link) => link.game === game.series.number));
  const unlike = links.filter((link) => regularOf(link) !== regular);
  const link = useLinking(game, player, onChange);
  const mending = useAttempt();
  return (
    <li>
      <div>
        <bdi>{name}</bdi>
        <small class="quiet">{regular ? `Counts for ${regular.name}` : "Guest"}</small>
        {regular && <RegularHint regular={regular} />}
      </div>
      <b>{shownTotal(player, Boolean(game.league))}</b>
      <DialogButton
        text={regular ? "Change" : "Link"}
        title={regular ? `Change who ${name} is` : `Link ${name} to a regular`}
      >
        {(close) => (
          <RegularPicker
            regulars={regulars}
            covers={coveredInWords(name, links)}
            onPick={({ id }) => link(id).then(close)}
          />
        )}
      </DialogButton>
      {regular && (
        <Confirmation
          text="Unlink"
          title={`Unlink ${name}`}
          warning={`${regular.name}'s average will lose ${coveredInWords(name, links)}.`}
          onConfirm={() => link()}
        />
      )}
      {unlike.length > 0 && (
        <div class="banner unlike-games">
          <span>{`${regular ? `Not counted for ${regular.name}` : "Still counted for a regular"} in ${gamesInWords(unlike)}.`}</span>
          <Button off={mending.busy} onPress={() => mending.run(() => link(regular?.id))}>
            {regular ? "Link all their games" : "Unlink all their games"}
          </Button>
          <Failure of={mending.failure} />
        </div>
      )}
    </li>
  );
}

/** Returns a function that links the player to a regular throughout their series or, without one, unlinks them. */
function useLinking(game: Game, { number }: PlayerCard, onChange: () => Promise<void>) {
  const { client, ticket } = useDesk();
  const cache = useCache();
  const explain = (failure: Error): never => {
    if (hasStatus(failure, 400, 401, 403, 404)) throw failure;
    throw new Error(`That may not have reached all of their games. ${failureInWords(failure)}`);
  };
  // The series is read again after a failure too, so that the dialog shows which games were changed.
  const refresh = () => {
    cache.expire(FORM_KEY);
    return onChange();
  };
  return (bowlerId?: string) =>
    client.alleys
      .setRegular(ticket, game.id, number, bowlerId, { series: true })
      .catch(explain)
      .finally(refresh);
}

function gamesInWords(links: readonly Link[]): string {
  return `${links.length === 1 ? "game" : "games"} ${listed(links.map(({ game }) => String(game)))}`;
}

function coveredInWords(name: string, links: readonly Link[]): string {
  return `${name}'s ${links.length === 1 ? "game" : gamesInWords(links)}, and any more that they bowl with this party`;
}

interface RegularPickerProps {
  readonly regulars: readonly Regular[];
  /** The games that the link will cover, in words. */
  readonly covers: string;
  readonly onPick: (regular: Regular) => Promise<void>;
}

function RegularPicker({ regulars, covers, onPick }: RegularPickerProps) {
  const { busy, failure, run } = useAttempt();
  const [typed, setTyped] = useState("");
  return (
    <>
      <p>{`The regular whom you pick gets ${covers}. Add new regulars under Bowlers.`}</p>
      <Field
        label="Find a regular"
        type="search"
        autofocus
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      <RegularSuggestions
        regulars={regulars}
        typed={typed}
        verb="Link to"
        onPick={(regular) => busy || run(() => onPick(regular))}
      />
      <Failure of={failure} />
    </>
  );
}
