// The gates of an account's routes. They take no id: the credential itself says which account is meant.

import type { Gate, IncomingRequest } from "../access/gate.ts";
import { type Caller, wrongToken } from "../access/permissions.ts";
import type { Services } from "../services.ts";
import {
  type AccountRecord,
  type ActiveAccount,
  isActiveAccount,
  type Login,
  loginFor,
  noSuchAccount,
} from "./account.ts";

const ACCOUNT_HOLDER: Caller = { role: "account" };

export const ACCOUNT_GATE: Gate<ActiveAccount, IncomingRequest> = {
  find: findAccount,
  identify: () => ACCOUNT_HOLDER,
};

/** Also finds a deleted account, so that a request to delete it can be retried. */
export const ACCOUNT_GATE_EVEN_DELETED: Gate<AccountRecord, IncomingRequest> = {
  find: async (services, { token = "" }) => {
    const login = await loginFor(services, token);
    return login.account ?? Promise.reject(refusalOf(login));
  },
  identify: () => ACCOUNT_HOLDER,
};

/** Also admits a person who has a valid JWT and no account yet, so that they can create one. */
export const SIGN_IN_GATE: Gate<Login, IncomingRequest> = {
  find: (services, { token = "" }) => loginFor(services, token),
  identify: (_, { signedIn, account }) =>
    signedIn || isActiveAccount(account) ? ACCOUNT_HOLDER : { role: "stranger" },
};

/** For a route that takes either an account's credential or none. */
export const VISITOR_GATE: Gate<ActiveAccount | undefined, IncomingRequest> = {
  find: (services, request) => (request.token === undefined ? undefined : findAccount(services, request)),
  identify: (_, account) => (account ? ACCOUNT_HOLDER : { role: "visitor" }),
};

async function findAccount(services: Services, { token = "" }: IncomingRequest): Promise<ActiveAccount> {
  return activeAccountOf(await loginFor(services, token));
}

export function activeAccountOf(login: Login): ActiveAccount {
  if (!isActiveAccount(login.account)) throw refusalOf(login);
  return login.account;
}

function refusalOf({ signedIn }: Login): Error {
  return signedIn ? noSuchAccount() : wrongToken("me");
}
