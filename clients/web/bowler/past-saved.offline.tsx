// The screen that ends Add past scores: what was saved, and whether it has reached Pinfall yet.

import { Check, CloudOff, Pencil, Plus, TriangleAlert } from "lucide-preact";
import type { OutboxState } from "../../client/index.ts";
import { counted } from "../../words.ts";
import { ADDRESSES } from "../shared/addresses.ts";
import { LinkButton } from "../shared/controls/button.tsx";
import { ActionList } from "../shared/controls/menu.tsx";
import { useDevice, useOutboxes, useStore } from "../shared/device.ts";
import { NotFound, Notice, Screen } from "../shared/screen.tsx";
import { playedDay } from "../shared/words.ts";
import { isStored } from "./scorer/scorer.ts";

/** `id` is that of the series' outbox. */
export function PastSavedScreen({ id }: { id: string }) {
  const saved = useStore().game(id);
  const state = useOutboxes().holding(id)?.state;
  if (!saved)
    return (
      <NotFound title="Those scores are not on this device">They were added elsewhere, or removed.</NotFound>
    );
  if (!state) return <Notice title="Loading…" />;
  if (state.conflict) return <Refused id={id} />;
  const { name = "", scores = [], total = 0 } = state.series.players[0] ?? {};
  return (
    <Screen title="Saved">
      <div class="notice saved">
        {state.offline ? <CloudOff /> : <Check />}
        <h1>Saved</h1>
        <p>
          <bdi>{name}</bdi> · {playedDay(state.game)}
        </p>
        <ol>
          {scores.map(({ game, total }) => (
            <li key={game} class="card">
              <small>Game {game}</small> <b>{total}</b>
            </li>
          ))}
          {scores.length > 1 && (
            <li class="card whole-series">
              <small>Series</small> <b>{total}</b>
            </li>
          )}
        </ol>
        <Sending state={state} />
      </div>
      <LinkButton kind="button primary" address={saved.account ? ADDRESSES.account : ADDRESSES.home}>
        Done
      </LinkButton>
      <ActionList
        actions={[
          { text: "Add another evening", icon: Plus, address: ADDRESSES.past },
          { text: "Correct a score", icon: Pencil, address: ADDRESSES.score(id) },
        ]}
      />
    </Screen>
  );
}

function Sending({ state: { games, waiting, offline } }: { state: OutboxState }) {
  const { outlastsTab } = useDevice();
  const where = outlastsTab ? "saved on this device" : "kept until this tab closes";
  const unsent = games.filter((game) => !isStored(game)).length;
  const what = unsent > 0 ? `${unsent} of ${counted(games.length, "game")}` : "A correction is";
  const sending = offline
    ? `Offline. ${what} not sent yet: ${where}, to go when the network is back.`
    : "Sending…";
  return <p role="status">{waiting > 0 ? sending : "Pinfall has every game."}</p>;
}

function Refused({ id }: { id: string }) {
  const why = (
    <LinkButton kind="button primary" address={ADDRESSES.score(id)}>
      See why
    </LinkButton>
  );
  return (
    <Notice title="Not sent" icon={TriangleAlert} action={why}>
      The scores are on this device, but Pinfall did not take them.
    </Notice>
  );
}
