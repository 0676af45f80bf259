// The forms that start a series on this device: from typed names, or with the players of an earlier game.

import { useState } from "preact/hooks";
import { profileOf } from "../../../domain/bowling/profile.ts";
import { seatOf, whoPlaysOn } from "../../../domain/bowling/series.ts";
import type { PlayerCard, ScoringName, Side } from "../../../domain/index.ts";
import { MAX_PLAYERS } from "../../../domain/names.ts";
import type { Account, Game, NewMyGame } from "../../client/index.ts";
import { ADDRESSES } from "../shared/addresses.ts";
import { Choice, Field, Form, numberIn, textIn } from "../shared/controls/form.tsx";
import { ScoringChoice } from "../shared/creation-fields.tsx";
import { useDevice, useStore } from "../shared/device.ts";
import type { Outboxes } from "../shared/outboxes.ts";
import { SIDE_TITLES } from "../shared/words.ts";
import { extendsName, HandicapField, isNamesake, MeChoice } from "./player-fields.tsx";

const ORDERS = Object.entries({ rotation: "Take turns", free: "Anyone may bowl", pair: "On a pair of lanes" });
const STARTS = Object.entries({ "": "Either lane", ...SIDE_TITLES });

export function NewGameForm() {
  const { outboxes } = useDevice();
  const account = useStore().account.get();
  const [names, setNames] = useState<readonly string[]>(account ? [account.name] : []);
  const [order, setOrder] = useState("rotation");
  const me = useMyRow(names, account);
  // Always show one empty field after the last name, so that no "Add player" button is needed.
  const count = Math.min(Math.max(names.findLastIndex(Boolean) + 2, 2), MAX_PLAYERS);
  const shown = Array.from({ length: count }, (_, index) => names[index] ?? "");
  const playerOptions = (name: string, index: number) =>
    name.trim() && (
      <>
        <HandicapField label={`Handicap for ${name}`} name={`handicap${index}`} />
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
            onInput={({ currentTarget: { value } }) => {
              me.type(index, value);
              setNames(shown.with(index, value));
            }}
            onBlur={me.settle}
          />
        ))}
      </div>
      {account && (
        <MeChoice
          label="This is me"
          name="me"
          account={account}
          names={[...names.entries()]}
          value={me.row}
          onChoose={me.choose}
        />
      )}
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

// Tracks which row is the account's owner. Until they say so themselves, it is the row with the account's name,
// and it stays that row if the name is changed to a nickname. Typing or erasing a friend's "Anna" passes through
// "Ann", so a row that has held such a longer name is remembered only if the user leaves it as "Ann".
function useMyRow(names: readonly string[], account?: Account) {
  const [chosen, choose] = useState<string>();
  const [settled, setSettled] = useState(0);
  const [passing, setPassing] = useState<number>();
  const namesake = [settled, ...names.keys()].find((row) => account && isNamesake(account, names[row] ?? ""));
  const likely = namesake ?? settled;
  const isLonger = (name = "") => account && extendsName(account, name);
  const type = (row: number, name: string) => {
    const passes = row === passing || isLonger(names[row]) || isLonger(name);
    setPassing(passes ? row : undefined);
    if (!passes || row !== likely) setSettled(likely);
  };
  return { row: chosen ?? String(likely), choose, type, settle: () => setSettled(likely) };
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

/**
 * Starts a separate series for the players of `game`. That series has its own links, and is on no alley's lane.
 */
export function NewSeriesForm({ game, why }: { game: Game; why?: string }) {
  const { outboxes } = useDevice();
  const store = useStore();
  const { players, scoring, order } = game;
  const mySeat = store.account.get() && store.game(outboxes.holding(game.id)?.id ?? "")?.me;
  const newPlayer = (player: PlayerCard) => ({
    ...profileOf(player),
    me: seatOf(game.series.number, player) === mySeat,
  });
  const firstGame = { scoring, order, players: whoPlaysOn(players).map(newPlayer) };
  return (
    <Form action="Start a new series" kind="second" onSubmit={() => startScoring(outboxes, firstGame)}>
      {why && <p>{why}</p>}
    </Form>
  );
}

/** Creates the game on the device and opens its scoring screen. It needs no network. */
async function startScoring(outboxes: Outboxes, game: NewMyGame): Promise<void> {
  await outboxes.forgetOldest();
  location.hash = ADDRESSES.score((await outboxes.create(game)).id);
}
