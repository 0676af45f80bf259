// The form field that says which player is the account's owner.

import type { Account } from "../../client/index.ts";
import { nameKey } from "../../files/names.ts";
import { Choice } from "../shared/controls/form.tsx";

const NOBODY = ["", "None of them"] as const;

interface MeChoiceProps {
  readonly label: string;
  readonly name: string;
  readonly account: Account;
  /** The options, as pairs of the value to submit and the player's name. */
  readonly names: readonly (readonly [number, string])[];
  /** The selected option, or "" for nobody. @default the player who has the account's name */
  readonly value?: string;
  readonly onChoose?: (value: string) => void;
}

/** Asks which player is the account's owner. */
export function MeChoice({ label, name, account, names, value, onChoose }: MeChoiceProps) {
  const named = names.filter(([, player]) => player.trim());
  const first =
    named.find(([option, player]) =>
      value === undefined ? isNamesake(account, player) : String(option) === value,
    ) ?? NOBODY;
  const others = [...named, NOBODY].filter((option) => option !== first);
  // With no `value`, the browser selects the first option, and the key makes it do so again if that changes.
  if (value === undefined)
    return <Choice key={first[0]} label={label} name={name} options={[first, ...others]} />;
  return <Choice label={label} name={name} options={[...named, NOBODY]} value={first[0]} onChoose={onChoose} />;
}

/** True if `player` is the account's name. Case is ignored, and accents are not. */
export function isNamesake(account: Account, player: string): boolean {
  return nameKey(account.name) === nameKey(player);
}

/** True if `player` is longer than the account's name and starts with it, as "Anna" does with "Ann". */
export function extendsName(account: Account, player: string): boolean {
  return !isNamesake(account, player) && nameKey(player).startsWith(nameKey(account.name));
}
