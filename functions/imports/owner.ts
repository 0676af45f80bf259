// The account or the alley that an import goes into, and the gate that finds it from a request.

import type { Gate, IncomingRequest } from "../access/gate.ts";
import { type Caller, STRANGER } from "../access/permissions.ts";
import { isActiveAccount, loadAccount, loginFor } from "../accounts/account.ts";
import { callerByAlleyToken, loadAlley } from "../alleys/alley.ts";
import { findRegular } from "../alleys/regulars.ts";
import { Problem } from "../problem.ts";
import type { Services, Store } from "../services.ts";

export interface ImportOwner {
  readonly kind: "account" | "alley";
  readonly id: string;
}

type OwnerRequest = IncomingRequest & { readonly query: { readonly alley?: string } };

/** The owner is the alley that the query names, or else the account whose credential is sent. */
export const OWNER_GATE: Gate<ImportOwner, OwnerRequest> = {
  find: async (services, { query: { alley }, token }) =>
    alley === undefined
      ? { kind: "account", id: await accountOf(services, token) }
      : { kind: "alley", id: alley },
  identify: (services, { kind, id }, { token }) => {
    if (kind === "alley") return callerByAlleyToken(services, id, token);
    return id ? { role: "account" } : STRANGER;
  },
};

export async function callerAt(services: Services, { kind, id }: ImportOwner, token?: string): Promise<Caller> {
  if (kind === "alley") return callerByAlleyToken(services, id, token);
  return (await accountOf(services, token)) === id ? { role: "account" } : STRANGER;
}

/** Returns undefined if the owner has been deleted. */
export async function nameOfOwner(services: Store, { kind, id }: ImportOwner): Promise<string | undefined> {
  return kind === "alley"
    ? (await loadAlley(services, id))?.name
    : (await loadAccount(services, id))?.state.name;
}

/** Returns the name of the account itself, or of one of the alley's regulars. Throws for any other `bowlerId`. */
export async function nameOfBowler(services: Store, owner: ImportOwner, bowlerId: string): Promise<string> {
  if (owner.kind === "alley") return (await findRegular(services, owner.id, bowlerId, "bowlerId")).name;
  const name = bowlerId === owner.id ? await nameOfOwner(services, owner) : undefined;
  if (name === undefined) throw new Problem("not-found", "bowlerId: An account can name only its own.");
  return name;
}

/** Returns "" if the credential opens no account. */
async function accountOf(services: Services, token = ""): Promise<string> {
  const { account } = await loginFor(services, token);
  return isActiveAccount(account) ? account.id : "";
}
