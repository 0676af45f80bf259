// Mends or removes one of an account's games: changes its date or the account's player, takes its series out of
// the account, or deletes it.

import { CalendarDays, Trash2, UserCheck, UserMinus } from "lucide-preact";
import { useState } from "preact/hooks";
import { seatOf } from "../../../../domain/index.ts";
import {
  AS_ME,
  type ChangeOptions,
  everyItem,
  type MyEntry,
  type MyGame,
  type PinfallClient,
  PinfallError,
} from "../../../client/index.ts";
import { Pending, useQuery } from "../../shared/cache.tsx";
import { failureInWords, hasStatus } from "../../shared/controls/attempt.tsx";
import { DialogButton } from "../../shared/controls/dialog.tsx";
import { Field, Form, numberIn } from "../../shared/controls/form.tsx";
import { Menu } from "../../shared/controls/menu.tsx";
import { type Device, useDevice } from "../../shared/device.ts";
import { DateForm } from "../../shared/game-date.tsx";
import { listed, playedDay } from "../../shared/words.ts";
import { type AccountId, myGamesKey } from "../account/account.ts";
import { renameAfterPick } from "../account/claims.tsx";
import { useRefreshAfterChange } from "./reading.tsx";

const PAUSES_FOR_RESULT_MS = [150, 350, 500, 1000, 1000, 2000, 3000];

interface MendProps {
  readonly account: AccountId;
  readonly entry: MyEntry;
  readonly onDone: () => void;
}

type GameProps = Omit<MendProps, "entry"> & { readonly game: MyGame };

interface MendingProps extends Omit<MendProps, "onDone"> {
  /** True if the evening is known to have other games. The entry's game does not link to those that were deleted. */
  readonly hasOthers?: boolean;
  readonly onRemoved: () => void;
}

export function MendingMenu({ account, entry, hasOthers, onRemoved }: MendingProps) {
  const { game, result } = entry;
  const hasNoPlayer = game?.made && !game.me;
  const isOneOfSeveral = hasOthers || numberOf(entry) > 1 || game?.series.next;
  return (
    <Menu
      actions={[
        game &&
          !hasNoPlayer &&
          (game.players.length > 1 || !game.me) && {
            text: game.me ? "I was another player" : "Say which player I was",
            icon: UserCheck,
            dialog: (close) => <PlayerForm account={account} entry={entry} game={game} onDone={close} />,
          },
        game?.made && {
          text: "Change the date",
          icon: CalendarDays,
          dialog: (close) => <DateChange account={account} entry={entry} onDone={close} />,
        },
        (result !== undefined || !hasNoPlayer) && {
          text: isOneOfSeveral ? "Remove this evening from my games" : "Remove from my games",
          icon: UserMinus,
          danger: true,
          dialog: () => <LeaveForm account={account} entry={entry} onDone={onRemoved} />,
        },
        game?.made && {
          text: "Delete this game",
          icon: Trash2,
          danger: true,
          dialog: () => <DeleteForm account={account} game={game} onDone={onRemoved} />,
        },
      ]}
    />
  );
}

/** The main action for a game that the account made, and that does not count for it. */
export function PlayerButton({ account, entry, game }: Omit<MendProps & GameProps, "onDone">) {
  return (
    <DialogButton text="Say which player I was" kind="button primary" icon={UserCheck}>
      {(close) => <PlayerForm account={account} entry={entry} game={game} onDone={close} />}
    </DialogButton>
  );
}

function PlayerForm({ account, entry, game, onDone }: MendProps & GameProps) {
  const device = useDevice();
  const refresh = useRefreshAfterChange(account);
  const series = useSeries(account, entry);
  if (!series.answer) return <Pending on={series} />;
  const choices = game.players.map(({ number, name, total }) => {
    const isTaken = number !== game.me && game.claimed?.includes(number);
    return (
      <label key={number} class="row">
        <input
          type="radio"
          name="player"
          value={number}
          defaultChecked={number === game.me}
          disabled={isTaken}
        />
        <span>
          <bdi>{name}</bdi> {total}
        </span>
        {isTaken && <small class="chip">Taken</small>}
      </label>
    );
  });
  return (
    <Form
      action="That is me"
      onSubmit={(fields) =>
        changePlayer(device, game, numberIn(fields, "player")).finally(refresh).then(onDone)
      }
    >
      <div class="list picks" role="radiogroup" aria-label="Player">
        {choices}
      </div>
      <p class="quiet">
        That player's scores become yours in every game of this evening, in place of any others.
      </p>
      <LostForGood series={series.answer} />
    </Form>
  );
}

async function changePlayer(device: Device, game: MyGame, number?: number): Promise<void> {
  const { client, store, outboxes } = device;
  const player = game.players.find((card) => card.number === number);
  if (!player) throw new Error("Pick your name.");
  if (number === game.me) return;
  await client.me.setPlayer(game.id, player.number).catch((failure: unknown) => {
    if (!(failure instanceof PinfallError && failure.code === "wrong-token")) throw failure;
    throw new Error("The code that you joined with does not let you pick now. Ask for a new code.");
  });
  const saved = store.game(outboxes.holding(game.id)?.id ?? game.id);
  const me = seatOf(game.series.number, player);
  if (!saved) return;
  // A saved pass may be for the old player. The account's own token scores for whoever it has claimed.
  const access = { seat: me, account: store.account.get()?.bowlerId, scorerToken: undefined, spare: undefined };
  store.saveGame({ id: saved.id, me, freed: undefined, ...(saved.seat ? access : {}) });
  const outbox = await outboxes.open(saved.id);
  if (!outbox) return;
  await renameAfterPick(device, outbox, me).catch((failure: Error) => {
    throw new Error(`Your player was changed, but your account was not renamed. ${failureInWords(failure)}`);
  });
}

function DateChange({ account, entry, onDone }: MendProps) {
  const refresh = useRefreshAfterChange(account);
  const series = useSeries(account, entry);
  const [isForAll, setIsForAll] = useState(true);
  if (!series.answer) return <Pending on={series} />;
  const games = series.answer.flatMap(({ game }) => (game ? { ...game, token: AS_ME } : []));
  return (
    <>
      {games.length > 1 && (
        <Field
          label={`All ${games.length} games of this evening`}
          type="checkbox"
          checked={isForAll}
          onChange={(event) => setIsForAll(event.currentTarget.checked)}
        />
      )}
      <DateForm
        key={isForAll}
        games={games.filter(({ id }) => isForAll || id === entry.gameId)}
        onDone={() => refresh().then(onDone)}
      />
    </>
  );
}

function LeaveForm({ account, entry, onDone }: MendProps) {
  const device = useDevice();
  const refresh = useRefreshAfterChange(account);
  const series = useSeries(account, entry);
  if (!series.answer) return <Pending on={series} />;
  const scores = series.answer.flatMap(scoreInWords);
  return (
    <Form
      action={series.answer.length > 1 ? "Yes, remove this evening" : "Yes, remove from my games"}
      onSubmit={(_, { keyed }) => leave(device, entry, keyed(entry.gameId)).then(onDone).then(refresh)}
    >
      <p>
        {scores.length > 0
          ? "These scores leave your games and your statistics, with their tags:"
          : "This evening leaves your games. You have no score in it."}
      </p>
      <ul class="losses">
        {scores.map((score) => (
          <li key={score}>{score}</li>
        ))}
      </ul>
      <p class="quiet">{wayBackInWords(entry)}</p>
      {entry.game && <LostForGood series={series.answer} />}
    </Form>
  );
}

// Claiming a player again brings back only the scores of games that still exist.
function LostForGood({ series }: { series: readonly MyEntry[] }) {
  const lost = series
    .filter(({ game, result }) => !game && (!result?.fromLeague || result.gameDeleted))
    .flatMap(scoreInWords);
  if (lost.length === 0) return null;
  return <p class="banner">{`Your scores in deleted games cannot be brought back. ${lost.join(". ")}.`}</p>;
}

function scoreInWords({ game, result }: MyEntry): string[] {
  const line = result ?? game?.players.find(({ number }) => number === game.me);
  const played = game ?? result;
  if (!line || !played) return [];
  const soFar = !result && game?.status === "playing" ? " so far" : "";
  return [`Game ${numberOf({ game, result })}, ${playedDay(played)}: ${line.total}${soFar}`];
}

function wayBackInWords({ game, result }: MyEntry): string {
  if (result?.fromLeague && !result.gameDeleted)
    return "The league keeps its scores. To get them back, you would have to give up your place in it and ask for a new code.";
  if (!game) return "The game itself was deleted, so this cannot be undone.";
  return game.made
    ? "The scoresheets stay under All games, where you can say again which player you were."
    : "The other players keep the scoresheets. Only a new code can bring your scores back. If nobody can make one, as when the host has deleted their account, this cannot be undone.";
}

async function leave({ client, store, outboxes }: Device, { gameId }: MyEntry, options: ChangeOptions) {
  await client.me.leave(gameId, options).catch(unlessGone);
  const saved = store.game(outboxes.holding(gameId)?.id ?? gameId);
  if (!saved) return;
  // If the device could score only the account's player, it has nothing left to do in this series.
  if (saved.seat && (await outboxes.isAllSent(saved.id))) await outboxes.remove(saved.id);
  else
    store.saveGame({
      id: saved.id,
      me: undefined,
      freed: undefined,
      declinedBy: store.account.get()?.bowlerId,
    });
}

function DeleteForm({ account, game, onDone }: GameProps) {
  const device = useDevice();
  const refresh = useRefreshAfterChange(account);
  const friends = game.players.filter(({ number }) => number !== game.me && game.claimed?.includes(number));
  const submit = (options: ChangeOptions) => deleteGame(device, game, options).then(onDone).finally(refresh);
  return (
    <Form action="Yes, delete this game" onSubmit={(_, { keyed }) => submit(keyed(game.version))}>
      <p>{`This cannot be undone. Game ${game.series.number} of ${playedDay(game)} goes, with these scores:`}</p>
      <ul class="losses">
        {game.players.map(({ number, name, total }) => (
          <li key={number}>
            <bdi>{name}</bdi> {total}
          </li>
        ))}
      </ul>
      {friends.length > 0 && game.status === "finished" && (
        <p class="quiet">{`A copy of their own score stays with ${listed(friends.map(({ name }) => name))}.`}</p>
      )}
      {(game.claimed?.length ?? 0) > 1 && game.status === "finished" && (
        <p class="quiet">The game also leaves the records of wins and losses between friends.</p>
      )}
      {(game.series.previous || game.series.next) && <p class="quiet">The evening's other games stay.</p>}
    </Form>
  );
}

async function deleteGame({ client, outboxes }: Device, { id, version }: MyGame, options: ChangeOptions) {
  await client.deleteGame({ id, token: AS_ME, version }, options).catch(unlessGone);
  // An outbox that cannot be read now finds out about the deletion when it is next opened.
  outboxes
    .holding(id)
    ?.refresh()
    .catch(() => undefined);
  // The server removes the result a moment after the game. A list that was read sooner would still have it.
  for (const pauseMs of PAUSES_FOR_RESULT_MS) {
    await new Promise((resolve) => setTimeout(resolve, pauseMs));
    if (!(await client.me.getGame(id).catch(() => undefined))) return;
  }
}

// Reads the account's entries for every game of the entry's series, in order, whatever filter the screen has.
function useSeries(account: AccountId, entry: MyEntry) {
  return useQuery({
    key: [...myGamesKey(account), "series", entry.gameId],
    read: async (client) => {
      const ids = new Set(await idsInSeries(client, entry));
      const entries = await Promise.all([...ids].map((id) => client.me.getGame(id).catch(unlessGone)));
      return entries.flatMap((each) => each ?? []).sort((one, other) => numberOf(one) - numberOf(other));
    },
  });
}

// The series lacks games that were deleted, and the evening lacks those that are unfinished, so this asks both.
async function idsInSeries(client: PinfallClient, { gameId, game }: MyEntry): Promise<string[]> {
  const series = game && (await client.getSeries(gameId));
  const ids = [gameId, ...(series?.games ?? []).map(({ id }) => id)];
  for await (const { games } of everyItem((cursor) => client.me.listSeries({ limit: 100, cursor })))
    if (games.some(({ id }) => ids.includes(id))) return [...ids, ...games.map(({ id }) => id)];
  return ids;
}

function numberOf({ game, result }: Pick<MyEntry, "game" | "result">): number {
  return (game ?? result)?.series?.number ?? 1;
}

function unlessGone(failure: unknown): undefined {
  if (!hasStatus(failure, 404)) throw failure;
}
