// Asks which of a game's players is the account.

import type { Account } from "../../../client/index.ts";
import { Choice } from "../../shared/controls/form.tsx";

const NOBODY = ["", "None of them"] as const;

interface MeChoiceProps {
  readonly label: string;
  readonly name: string;
  readonly account: Account;
  /** Each value with its player's name. */
  readonly names: readonly (readonly [number, string])[];
}

/** It starts on the player who has the account's name, if there is one. */
export function MeChoice({ label, name, account, names }: MeChoiceProps) {
  const first = names.find(([, player]) => isNamesake(account, player)) ?? NOBODY;
  const others = [...names, NOBODY].filter((option) => option !== first && option[1].trim());
  return <Choice key={first[0]} label={label} name={name} options={[first, ...others]} />;
}

export function isNamesake(account: Account, player: string): boolean {
  return account.name.localeCompare(player.trim(), undefined, { sensitivity: "accent" }) === 0;
}
