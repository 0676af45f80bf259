// Stands in for the scoring screen when the service has no game of the series. It cannot say whether they were
// deleted or lost with a restore, so the scorer decides whether the balls that this phone has are worth keeping.

import { Save } from "lucide-preact";
import { gameFromScoreboard } from "../../../../domain/bowling/preview.ts";
import { profileOf } from "../../../../domain/bowling/profile.ts";
import { hasBegun, seatOf } from "../../../../domain/bowling/series.ts";
import type { Game, Outbox } from "../../../client/index.ts";
import { outcomesOf } from "../../../client/outbox/frames.ts";
import { ADDRESSES } from "../../shared/addresses.ts";
import { Failure, useAttempt } from "../../shared/controls/attempt.tsx";
import { Button, LinkButton } from "../../shared/controls/button.tsx";
import { type Device, useDevice } from "../../shared/device.ts";
import { NoGame } from "../../shared/live.tsx";
import { useLookingAgain } from "../../shared/returning.ts";
import { Notice } from "../../shared/screen.tsx";
import { listed } from "../../shared/words.ts";

export function GoneSeries({ outbox }: { outbox: Outbox }) {
  const device = useDevice();
  const { busy, failure, run } = useAttempt();
  // The phone that started the game puts it back by itself.
  useLookingAgain(true, () => outbox.refresh().catch(() => undefined));
  const begun = outbox.state.games.filter((game) => hasBegun(gameFromScoreboard(game)));
  if (begun.length === 0) return <NoGame connection="live" gone />;
  const action = (
    <>
      <Failure of={failure} />
      <Button
        kind="button primary"
        icon={Save}
        off={busy}
        onPress={() => run(() => keep(device, outbox, begun))}
      >
        Keep these scores
      </Button>
      <LinkButton address={ADDRESSES.home}>Go to the first screen</LinkButton>
    </>
  );
  return (
    <Notice title="No such game" action={action}>
      It was deleted, or the service has lost it. This phone still has every ball of{" "}
      {listed(begun.map(scoresInWords))}, but not the names.
    </Notice>
  );
}

// The outbox forgets the names of a game that has gone, so the totals must tell which game this is.
function scoresInWords({ series, players }: Game): string {
  const totals = players.slice(0, 4).map(({ total }) => total);
  return `game ${series.number} (${totals.join(", ")}${players.length > 4 ? ", …" : ""} pins)`;
}

async function keep(device: Device, outbox: Outbox, games: readonly Game[]): Promise<void> {
  const me = device.store.account.get() && device.store.game(outbox.id)?.me;
  let latest = "";
  for (const game of games) latest = (await copyOf(device, game, me)).id;
  location.hash = ADDRESSES.score(latest);
  await device.outboxes.remove(outbox.id);
}

/** Starts a game on this phone with the same players and balls. `me` is the seat of the account's player. */
async function copyOf({ outboxes }: Device, game: Game, me?: number): Promise<Outbox> {
  const { scoring, order, playedAt, playedOn, series } = game;
  const players = game.players.map((card) => ({
    ...profileOf(card),
    ...(card.totalOnly
      ? { total: card.total }
      : { bowls: card.frames.flatMap(({ balls }) => outcomesOf(game, balls)) }),
    me: seatOf(series.number, card) === me,
  }));
  const copy = await outboxes.create({ scoring, order, players, ...(playedOn ? { playedOn } : { playedAt }) });
  for (const { number, withdrawn } of game.players)
    if (withdrawn) await copy.changePlayer(number, { withdrawn });
  return copy;
}
