// Starts a separate series for the people of an earlier one. It has its own links, and is on no alley's lane.

import { Plus } from "lucide-preact";
import { type Person, whoIsAway } from "../../../../domain/bowling/coming-back.ts";
import { type Profile, profileOf } from "../../../../domain/bowling/profile.ts";
import { seatOf, whoPlaysOn } from "../../../../domain/bowling/series.ts";
import type { Game } from "../../../client/index.ts";
import { useDevice } from "../../shared/device.ts";
import { startScoring } from "../new-game.tsx";
import { StartButton, type Turnover } from "./start-button.tsx";

export function NewSeriesForm({ game, why }: { game: Game; why?: string }) {
  const device = useDevice();
  const { outboxes, store } = device;
  const outbox = outboxes.holding(game.id);
  const start = (turnover?: Turnover) => {
    const saved = store.game(outbox?.id ?? "");
    const mySeat = store.account.get() && saved?.me;
    const players = whoBowls(game, outbox?.state.games ?? [], turnover).map((person) => ({
      ...profileOf(person),
      me: Boolean(mySeat) && person.seat === mySeat,
    }));
    return startScoring(device, { scoring: game.scoring, order: game.order, players }, saved?.simulation);
  };
  return (
    <StartButton
      text="Start a new series"
      icon={Plus}
      kind="second"
      party={{ game, series: outbox?.state.series }}
      action="Start game 1"
      onStart={start}
    >
      {why && <p class="why">{why}</p>}
    </StartButton>
  );
}

function whoBowls(game: Game, series: readonly Game[], turnover?: Turnover): (Profile & { seat?: number })[] {
  const present = game.players.map((player) => ({ ...player, seat: seatOf(game.series.number, player) }));
  const known: Person[] = [...present, ...whoIsAway(game, series)];
  const staying = whoPlaysOn(present).filter(({ number }) => !turnover?.sitOut.includes(number));
  const joining = turnover?.latecomers.flatMap((latecomer): Profile[] =>
    "seat" in latecomer ? known.filter(({ seat }) => seat === latecomer.seat) : [latecomer],
  );
  return [...staying, ...(joining ?? [])];
}
