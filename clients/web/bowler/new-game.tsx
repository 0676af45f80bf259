// The form that starts a series on this device from typed names.

import { Play } from "lucide-preact";
import { useState } from "preact/hooks";
import { SCORINGS } from "../../../domain/bowling/scoring.ts";
import type { ScoringName, Side } from "../../../domain/index.ts";
import { MAX_PLAYERS } from "../../../domain/names.ts";
import { times } from "../../../domain/times.ts";
import type { Account, NewMyGame } from "../../client/index.ts";
import { ADDRESSES, replaceScreen } from "../shared/addresses.ts";
import { Choice, enterMovesOn, Field, Form, numberIn, textIn } from "../shared/controls/form.tsx";
import { ScoringChoice, useUsualScoring } from "../shared/creation-fields.tsx";
import { type Device, useDevice, useStore } from "../shared/device.ts";
import { LoadingPart, partOnDemand } from "../shared/on-demand.tsx";
import { Screen } from "../shared/screen.tsx";
import { extendsName, isNamesake, MeChoice } from "./player-fields.tsx";
import type { Row } from "./player-options.offline.tsx";

const ORDERS = Object.entries({ rotation: "Take turns", free: "Anyone may bowl", pair: "On a pair of lanes" });
const PlayerOptions = partOnDemand(
  async () => (await import("./player-options.offline.tsx")).PlayerOptions,
  LoadingPart,
);

export function NewGameScreen() {
  return (
    <Screen title="New game">
      <NewGameForm />
    </Screen>
  );
}

export function NewGameForm() {
  const device = useDevice();
  const account = useStore().account.get();
  const [typed, setRows] = useState<readonly Row[]>();
  // Until somebody types, the first row follows the account, which may be restored after the form is drawn.
  const rows = typed ?? (account ? [{ name: account.name }] : []);
  const [order, setOrder] = useState("rotation");
  const { scoring, setScoring, remember } = useUsualScoring();
  const names = rows.map(({ name }) => name);
  const me = useMyRow(names, account);
  // Always show one empty field after the last name, so that no "Add player" button is needed.
  const count = Math.min(Math.max(names.findLastIndex(Boolean) + 2, 2), MAX_PLAYERS);
  const shown = times(count, (index) => rows[index] ?? { name: "" });
  const change = (index: number, changes: Partial<Row>) =>
    setRows(Object.assign([...shown, ...rows.slice(count)], { [index]: { ...shown[index], ...changes } }));
  const start = (fields: FormData) =>
    startScoring(device, gameFrom(rows, fields), fields.has("simulation")).then(remember);
  return (
    <>
      <div class="welcome">
        <h1>Who is bowling?</h1>
      </div>
      <Form action="Start game" icon={Play} kind="card" onSubmit={start}>
        <ol class="names" onKeyDown={enterMovesOn}>
          {shown.map((row, index) => (
            <li key={index}>
              <input
                aria-label={`Player ${index + 1}`}
                placeholder={index === 0 ? "Name" : "Add a player"}
                value={row.name}
                autocomplete="off"
                autocapitalize="words"
                enterkeyhint={row.name ? "next" : "go"}
                onInput={({ currentTarget: { value } }) => {
                  me.type(index, value);
                  change(index, { name: value });
                }}
                onBlur={me.settle}
              />
              {Number(row.handicap) > 0 && <span class="chip">+{row.handicap}</span>}
              {row.bumpers && <span class="chip">Bumpers</span>}
            </li>
          ))}
        </ol>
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
          <summary>{`Options · ${SCORINGS[scoring].title}`}</summary>
          <div class="fields">
            <ScoringChoice value={scoring} onChoose={setScoring} />
            <Choice label="Order" name="order" options={ORDERS} onChoose={setOrder} />
          </div>
          {shown.map(
            (row, index) =>
              row.name.trim() && (
                <PlayerOptions
                  key={index}
                  row={row}
                  maxHandicap={SCORINGS[scoring].perfectGame}
                  onPair={order === "pair"}
                  onChange={(changes) => change(index, changes)}
                />
              ),
          )}
          <Field label="Simulate: Pinfall bowls the balls" name="simulation" type="checkbox" />
        </details>
      </Form>
    </>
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

function gameFrom(rows: readonly Row[], fields: FormData): NewMyGame {
  const order = textIn(fields, "order") as NewMyGame["order"];
  const players = rows
    .map(({ name, handicap, bumpers, startsOn }, index) => ({
      name: name.trim(),
      me: numberIn(fields, "me") === index || undefined,
      handicap: handicap ? Number(handicap) : undefined,
      bumpers: bumpers || undefined,
      startsOn: order === "pair" && startsOn ? (startsOn as Side) : undefined,
    }))
    .filter(({ name }) => name);
  if (players.length === 0) throw new Error("Give at least one player's name.");
  return { players, order, scoring: textIn(fields, "scoring") as ScoringName };
}

/** Creates the game on the device and opens its scoring screen. It needs no network. */
export async function startScoring(
  { outboxes, store }: Device,
  game: NewMyGame,
  simulation = false,
): Promise<void> {
  await outboxes.forgetOldest();
  const { id } = await outboxes.create(game);
  if (simulation) store.saveGame({ id, simulation });
  // Back from the game leads to the first screen, and not to an empty form.
  if (location.hash === ADDRESSES.newGame) replaceScreen(ADDRESSES.score(id));
  else location.hash = ADDRESSES.score(id);
}
