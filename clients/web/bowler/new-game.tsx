// Starts a game: names first, and the options tucked away.

import { useState } from "preact/hooks";
import { MAX_HANDICAP } from "../../../domain/bowling/profile.ts";
import type { ScoringName, Side } from "../../../domain/index.ts";
import { MAX_PLAYERS } from "../../../domain/names.ts";
import type { NewMyGame } from "../../client/index.ts";
import { ADDRESSES } from "../shared/addresses.ts";
import { Choice, Field, Form, numberIn, textIn } from "../shared/controls/form.tsx";
import { ScoringChoice } from "../shared/creation-form.tsx";
import { useDevice } from "../shared/device.ts";
import type { Outboxes } from "../shared/outboxes.ts";
import { SIDE_TITLES } from "../shared/words.ts";
import { MeChoice } from "./account/me-choice.tsx";

const ORDERS = Object.entries({ rotation: "Take turns", free: "Anyone may bowl", pair: "On a pair of lanes" });
const STARTS = Object.entries({ "": "Either lane", ...SIDE_TITLES });

export function NewGameForm() {
  const { outboxes, store } = useDevice();
  const account = store.account.get();
  const [names, setNames] = useState<readonly string[]>(account ? [account.name] : []);
  const [order, setOrder] = useState("rotation");
  // There is always one more empty field, so adding a player takes no tap of its own.
  const count = Math.min(Math.max(names.findLastIndex(Boolean) + 2, 2), MAX_PLAYERS);
  const shown = Array.from({ length: count }, (_, index) => names[index] ?? "");
  const playerOptions = (name: string, index: number) =>
    name.trim() && (
      <>
        <Handicap label={`Handicap for ${name}`} name={`handicap${index}`} />
        {order === "pair" && <Choice label={`${name} starts on`} name={`startsOn${index}`} options={STARTS} />}
      </>
    );
  return (
    <Form action="Start game" onSubmit={(fields) => startScoring(outboxes, gameFrom(names, fields))}>
      <div class="names">
        {shown.map((name, index) => (
          <Field
            key={index}
            label={`Player ${index + 1}`}
            value={name}
            autocapitalize="words"
            onInput={(event) => setNames(shown.with(index, event.currentTarget.value))}
          />
        ))}
      </div>
      {account && <MeChoice label="This is me" name="me" account={account} names={[...names.entries()]} />}
      <details>
        <summary>Options</summary>
        <div class="fields">
          <ScoringChoice />
          <Choice label="Order" name="order" options={ORDERS} onChoose={setOrder} />
          {names.map(playerOptions)}
        </div>
      </details>
    </Form>
  );
}

/** Needs no network. */
export async function startScoring(outboxes: Outboxes, game: NewMyGame): Promise<void> {
  await outboxes.forgetOldest();
  location.hash = ADDRESSES.score((await outboxes.create(game)).id);
}

export function Handicap({ label, name, value }: { label: string; name: string; value?: number }) {
  return <Field label={label} name={name} type="number" min={0} max={MAX_HANDICAP} defaultValue={value} />;
}

function gameFrom(names: readonly string[], fields: FormData): NewMyGame {
  const players = names
    .map((name, index) => ({
      name: name.trim(),
      me: numberIn(fields, "me") === index || undefined,
      handicap: numberIn(fields, `handicap${index}`),
      startsOn: (textIn(fields, `startsOn${index}`) || undefined) as Side | undefined,
    }))
    .filter(({ name }) => name);
  if (players.length === 0) throw new Error("Give at least one player's name.");
  const order = textIn(fields, "order") as NewMyGame["order"];
  return { players, order, scoring: textIn(fields, "scoring") as ScoringName };
}
