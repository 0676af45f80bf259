// Asks who bowls the next game: who stays, who comes back and who is new.

import { useState } from "preact/hooks";
import { hasLeft, seatOf, type Turnover, whoPlaysOn } from "../../../domain/bowling/series.ts";
import type { Series } from "../../../domain/index.ts";
import type { Game } from "../../client/index.ts";
import { nameKey } from "../../files/names.ts";
import { enterMovesOn, Field, numberIn } from "./controls/form.tsx";
import { ScoreField } from "./controls/score-field.tsx";

export interface Party {
  /** The game that has just finished. */
  readonly game: Game;
  /** Its series, which has those who sat this game out. */
  readonly series?: Series;
}

interface Candidate {
  readonly seat: number;
  readonly name: string;
  /** Their player number, if they bowl the next game unless they are left out. */
  readonly carriedAs?: number;
  readonly note: string;
}

/** False if there is nothing to ask: one person bowls alone, or a league's lineups say who bowls. */
export function isWorthAsking(party: Party): boolean {
  return !party.game.league && candidatesIn(party).length > 1;
}

/** The fields, for a `Form` that reads them with `turnoverIn`. */
export function StayingFields(party: Party) {
  const rows = candidatesIn(party).map(({ seat, name, carriedAs, note }) => (
    <li key={seat}>
      <label>
        <input type="checkbox" name="staying" value={seat} defaultChecked={carriedAs !== undefined} />
        <bdi>{name}</bdi>
      </label>
      <span>{note}</span>
    </li>
  ));
  return (
    <>
      <ul class="staying" aria-label="Who bowls">
        {rows}
      </ul>
      <Newcomers game={party.game} />
    </>
  );
}

// There is always one empty field after the last name.
function Newcomers({ game }: Pick<Party, "game">) {
  const [names, setNames] = useState<readonly string[]>([]);
  const shown = [...names.slice(0, names.findLastIndex(Boolean) + 1), ""];
  const rows = shown.map((name, row) => (
    <li key={row} class="newcomer">
      <Field
        label={row === 0 ? "Anybody new?" : "Anybody else?"}
        name="newcomer"
        placeholder="Name"
        value={name}
        autocapitalize="words"
        onInput={({ currentTarget: { value } }) => setNames(shown.with(row, value))}
      />
      {name && <ScoreField of={game} label="Handicap" name={`newcomer${row}`} />}
    </li>
  ));
  return (
    <ol class="newcomers" onKeyDown={enterMovesOn}>
      {rows}
    </ol>
  );
}

/** Returns what to pass to `next`. Throws if nobody would bowl, or if a newcomer may be somebody who is on the list. */
export function turnoverIn(fields: FormData, party: Party) {
  const ticked = fields.getAll("staying").map(Number);
  const candidates = candidatesIn(party);
  const unticked = candidates.filter(({ seat }) => !ticked.includes(seat));
  const returning = candidates.filter(({ seat, carriedAs }) => ticked.includes(seat) && !carriedAs);
  const newcomers = newcomersIn(fields);
  const namesake = candidates.find((known) =>
    newcomers.some(({ name }) => nameKey(name) === nameKey(known.name)),
  );
  if (namesake)
    throw new Error(
      `Is that the ${namesake.name} above? Then ${ticked.includes(namesake.seat) ? "clear the new name" : "tick that name"}. If not, add an initial to the new one.`,
    );
  if (ticked.length + newcomers.length === 0) throw new Error("Tick at least one bowler.");
  return {
    sitOut: unticked.flatMap(({ carriedAs }) => carriedAs ?? []),
    latecomers: [...returning.map(({ seat }) => ({ seat })), ...newcomers],
  } satisfies Turnover;
}

function newcomersIn(fields: FormData) {
  return fields
    .getAll("newcomer")
    .map((name, row) => ({ name: String(name).trim(), handicap: numberIn(fields, `newcomer${row}`) }))
    .filter(({ name }) => name);
}

function candidatesIn({ game, series }: Party): Candidate[] {
  const carried = whoPlaysOn(game.players);
  const present = game.players.map((player) => ({
    seat: seatOf(game.series.number, player),
    name: player.name,
    carriedAs: carried.includes(player) ? player.number : undefined,
    note: hasLeft(player) ? "withdrew" : String(player.totalWithHandicap),
  }));
  const away = series?.players.filter(({ seat }) => present.every((each) => each.seat !== seat)) ?? [];
  return [...present, ...away.map(({ seat, name }) => ({ seat, name, note: "sat out" }))];
}
