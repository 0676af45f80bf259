// The form fields that describe a player: which one is the account's owner, and their handicap.

import { MAX_HANDICAP } from "../../../domain/bowling/profile.ts";
import type { Account } from "../../client/index.ts";
import { nameKey } from "../../files/names.ts";
import { Choice, Field } from "../shared/controls/form.tsx";

const NOBODY = ["", "None of them"] as const;

interface MeChoiceProps {
  readonly label: string;
  readonly name: string;
  readonly account: Account;
  /** The options, as pairs of the value to submit and the player's name. */
  readonly names: readonly (readonly [number, string])[];
}

/** Asks which player is the account's owner. A player who has the account's name is preselected. */
export function MeChoice({ label, name, account, names }: MeChoiceProps) {
  const first = names.find(([, player]) => isNamesake(account, player)) ?? NOBODY;
  const others = [...names, NOBODY].filter((option) => option !== first && option[1].trim());
  return <Choice key={first[0]} label={label} name={name} options={[first, ...others]} />;
}

/** True if `player` is the account's name. Case is ignored, and accents are not. */
export function isNamesake(account: Account, player: string): boolean {
  return nameKey(account.name) === nameKey(player);
}

export function HandicapField({ label, name, value }: { label: string; name: string; value?: number }) {
  return <Field label={label} name={name} type="number" min={0} max={MAX_HANDICAP} defaultValue={value} />;
}
