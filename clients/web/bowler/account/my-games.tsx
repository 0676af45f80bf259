// The account's games, newest first, each of which opens on any of its devices.

import { seatOf } from "../../../../domain/index.ts";
import { type Account, type MyGame, Outbox } from "../../../client/index.ts";
import { ADDRESSES } from "../../shared/addresses.ts";
import { EarlierGames } from "../../shared/cache.tsx";
import { Failure, useAttempt } from "../../shared/controls/attempt.tsx";
import { Button } from "../../shared/controls/button.tsx";
import { type Device, useDevice } from "../../shared/device.ts";
import { usePaged } from "../../shared/old-polling.ts";
import { timeInWords } from "../../shared/words.ts";

export function MyGames({ account }: { account: Account }) {
  const device = useDevice();
  const paged = usePaged((cursor) => device.client.me.listGames({ limit: 20, cursor }));
  const { busy, failure, run } = useAttempt();
  const rows = paged.items?.map((game) => (
    <li key={game.id}>
      <Button kind="" onPress={() => run(() => open(device, account, game))}>
        <span class="scores">
          {game.players.map(({ number, name, total }) => (
            <span key={number} class={number === game.me ? "me" : undefined}>
              <bdi>{name}</bdi> <b>{total}</b>
            </span>
          ))}
        </span>
        <span class="quiet">{particularsOf(game)}</span>
      </Button>
    </li>
  ));
  return (
    <section class="card my-games">
      <h2>My games</h2>
      <div class="actions">
        <a class="button" href={ADDRESSES.past}>
          Add past scores
        </a>
        <a class="button" href={ADDRESSES.importInto("account")}>
          Import a file
        </a>
        <Button off={busy} onPress={() => run(() => download(device))}>
          Download
        </Button>
      </div>
      <Failure of={failure} />
      {rows?.length === 0 ? (
        <p class="quiet">
          None yet. <a href={ADDRESSES.home}>Start a game</a>, or join a friend's with their code.
        </p>
      ) : (
        <ul class="recent">{rows}</ul>
      )}
      <EarlierGames paged={paged} />
    </section>
  );
}

function particularsOf(game: MyGame): string {
  const inSeries = (game.series.previous || game.series.next) && `Game ${game.series.number}`;
  return [timeInWords(game.playedAt), inSeries, game.status === "playing" && "Playing"]
    .filter(Boolean)
    .join(" · ");
}

// The account scores all of a game that it made, its own player in one that it joined, and otherwise only watches.
async function open({ store }: Device, { bowlerId }: Account, game: MyGame): Promise<void> {
  const id = (await Outbox.peek(store.local, game.id))?.id ?? game.id;
  const player = game.players.find(({ number }) => number === game.me);
  const me = player && seatOf(game.series.number, player);
  if (!store.game(id) && (game.made || me))
    store.saveGame({ id, account: bowlerId, me, seat: game.made ? undefined : me });
  const scores = store.game(id) !== undefined;
  if (game.series.next) location.hash = scores ? ADDRESSES.correct(game.id) : ADDRESSES.review(game.id);
  else location.hash = scores ? ADDRESSES.score(game.id) : ADDRESSES.watch(game.id);
}

async function download({ client }: Device): Promise<void> {
  const { exportGames } = await import("../../../files/export.ts");
  const file = new Blob([await exportGames(client, { account: true })], { type: "application/json" });
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = "pinfall-games.json";
  link.click();
}
