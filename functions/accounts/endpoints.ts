// The endpoints of an account and its games. They take no id: the credential itself says which account is
// meant.

import { judgeSetup } from "../../domain/bowling/setup.ts";
import type { Gate, IncomingRequest } from "../access/gate.ts";
import { type Caller, wrongToken } from "../access/permissions.ts";
import { isJwt } from "../access/sign-in.ts";
import { DEPLOYMENT_GATE } from "../access/tokens.ts";
import type { GameServices, HostServices } from "../games/hosts.ts";
import { findPass, markJoined, openInvitation } from "../games/invitations.ts";
import { games } from "../games/keeper.ts";
import { settleGame } from "../games/settling.ts";
import { guarded } from "../http/endpoint.ts";
import { readPage } from "../http/paging.ts";
import { created, deleted, done, json } from "../http/replies.ts";
import { changeOf, creationOf } from "../http/request.ts";
import { createOnce } from "../keeper/changes.ts";
import { unsavedLedger } from "../keeper/ledger.ts";
import { listingIn, listingsOf } from "../owners/listings.ts";
import { replacingToken } from "../owners/owner.ts";
import { allowed, Problem } from "../problem.ts";
import type { Services } from "../services.ts";
import { PENDING } from "../table/keys.ts";
import { daysFromNow } from "../time.ts";
import {
  type AccountRecord,
  type AccountState,
  type ActiveAccount,
  accounts,
  isActiveAccount,
  type Login,
  linkLogin,
  loadAccount,
  loginFor,
  noSuchAccount,
  retireLogin,
  signUp,
  tokenLoginOf,
} from "./account.ts";
import type { MyGame } from "./answers.ts";
import { claimPlayer } from "./claims.ts";
import * as routes from "./contract.ts";
import { addToAccount, owningAccountAttribute, owningAccountOf } from "./games.ts";

const ACCOUNT_HOLDER: Caller = { role: "account" };

const ACCOUNT_GATE: Gate<ActiveAccount, IncomingRequest> = {
  find: findAccount,
  identify: () => ACCOUNT_HOLDER,
};

/** Also finds a deleted account, so that a request to delete it can be retried. */
const ACCOUNT_GATE_EVEN_DELETED: Gate<AccountRecord, IncomingRequest> = {
  find: async (services, { token = "" }) => {
    const login = await loginFor(services, token);
    return login.account ?? Promise.reject(refusalOf(login));
  },
  identify: () => ACCOUNT_HOLDER,
};

/** Also admits a person who has a valid JWT and no account yet, so that they can create one. */
const SIGN_IN_GATE: Gate<Login, IncomingRequest> = {
  find: (services, { token = "" }) => loginFor(services, token),
  identify: (_, { signedIn, account }) =>
    signedIn || isActiveAccount(account) ? ACCOUNT_HOLDER : { role: "stranger" },
};

/** For a route that takes either an account's credential or none. */
const VISITOR_GATE: Gate<ActiveAccount | undefined, IncomingRequest> = {
  find: (services, request) => (request.token === undefined ? undefined : findAccount(services, request)),
  identify: (_, account) => (account ? ACCOUNT_HOLDER : { role: "visitor" }),
};

export const createAccount = /* @__PURE__ */ guarded(
  routes.createAccount,
  DEPLOYMENT_GATE,
  async (request, services) => {
    const creation = creationOf(request);
    const { id, token } = creation.credentials;
    const { name } = request.body;
    const tokenLogin = tokenLoginOf(token);
    const { replayed } = await createOnce<AccountState>(creation, {
      load: () =>
        loadAccount(services, id).then((stored) =>
          isActiveAccount(stored) ? stored.state : stored && "deleted",
        ),
      make: () => ({ name, created: services.now(), request: creation.stamp.request, tokenLogin }),
      // The login is written first, so that a request that dies halfway never leaves an account that no token
      // opens.
      save: (state) =>
        linkLogin(services, { id: tokenLogin }, id).then(() =>
          accounts.saveNew(services, id, unsavedLedger(state)),
        ),
      requestOf: (stored) => stored.request,
    });
    const reply = done({ value: { bowlerId: id, name, token }, replayed }, 201);
    return { ...reply, headers: { ...reply.headers, location: "/v1/me" } };
  },
);

export const getMe = /* @__PURE__ */ guarded(routes.getMe, ACCOUNT_GATE, ({ subject }) =>
  json({ bowlerId: subject.id, name: subject.state.name }),
);

export const putMe = /* @__PURE__ */ guarded(routes.putMe, SIGN_IN_GATE, async (request, services) => {
  const { subject: login, body } = request;
  const change = changeOf(request);
  const id = isActiveAccount(login.account)
    ? login.account.id
    : await signUp(services, login, change, body.name);
  const { value, replayed } = await accounts.change(services, id, change, (state) => ({
    ...unlessDeleted(state),
    name: body.name,
  }));
  return done({ value: { bowlerId: id, name: value.name ?? body.name }, replayed });
});

export const replaceMyToken = /* @__PURE__ */ replacingToken(
  "account",
  routes.replaceMyToken,
  SIGN_IN_GATE,
  async (request, services) => {
    const { subject, body } = request;
    const account = activeAccountOf(subject);
    const change = changeOf(request);
    const login = isJwt(body.token) ? undefined : await loginFor(services, body.token);
    const isFree = login && (!isActiveAccount(login.account) || login.account.id === account.id);
    if (!isFree || !(await linkLogin(services, login, account.id)))
      throw new Problem(
        "invalid-request",
        "/token: This token is in use, or looks like a JWT. Make a new random one.",
      );
    const { value, replayed } = await accounts.change(services, account.id, change, (state) => ({
      ...unlessDeleted(state),
      tokenLogin: login.id,
    }));
    const old = account.state.tokenLogin;
    if (old && old !== value.tokenLogin) await retireLogin(services, old, account.id, daysFromNow(services, 1));
    return done({ value: { bowlerId: account.id, name: account.state.name }, replayed });
  },
);

export const deleteMe = /* @__PURE__ */ guarded(
  routes.deleteMe,
  ACCOUNT_GATE_EVEN_DELETED,
  async (request, services) =>
    deleted(await accounts.markDeleted(services, request.subject.id, changeOf(request))),
);

export const createMyGame = /* @__PURE__ */ guarded(
  routes.createMyGame,
  ACCOUNT_GATE,
  async (request, services: HostServices) => {
    const { subject: account, body } = request;
    const made = await games.create(services, creationOf(request, account.id), () => {
      const named = body.players.map((player) => ({ name: account.state.name, ...player }));
      const setup = allowed(judgeSetup({ ...body, players: named }));
      const players = setup.players.map((player, index) =>
        named[index]?.me ? { ...player, account: account.id } : player,
      );
      return {
        setup: { ...setup, players },
        playedAt: body.playedAt,
        attributes: { ...owningAccountAttribute(account.id), ...PENDING },
      };
    });
    await settleGame(services, made.record);
    return created(made, "/v1/games");
  },
);

export const listMyGames = /* @__PURE__ */ guarded(
  routes.listMyGames,
  ACCOUNT_GATE,
  async ({ subject: { id }, query }, services) =>
    json(
      await readPage(services, listingsOf(id, "game"), query, (item) =>
        myGame(services, id, listingIn(item).id),
      ),
    ),
);

/**
 * Exchanges an invitation's code for its token. An account also gets the game on its list, or claims its
 * player.
 */
export const join = /* @__PURE__ */ guarded(
  routes.join,
  VISITOR_GATE,
  async (request, services: GameServices) => {
    const change = changeOf(request);
    const { record, series, token, pass, player } = await openInvitation(services, request.body.code);
    const { seat, from } = pass;
    const account = request.subject?.id;
    if (account && seat !== undefined)
      await claimPlayer(services, series, { account, seat, from }, change, (guests) => findPass(guests, token));
    else if (account) await addToAccount(services, account, record);
    await markJoined(services, series, pass);
    const current = account ? await games.find(services, record.id) : record;
    return json({ ...games.show(current, services), scorerToken: token, player });
  },
);

async function myGame(services: Services, account: string, id: string): Promise<MyGame | undefined> {
  const record = await games.loadIfReadable(services, id);
  if (!record) return undefined;
  const state = games.stateOf(record);
  return {
    ...games.show(record, services, undefined, state),
    me: state.players.findIndex((player) => player.account === account) + 1 || undefined,
    made: owningAccountOf(record) === account || undefined,
  };
}

async function findAccount(services: Services, { token = "" }: IncomingRequest): Promise<ActiveAccount> {
  return activeAccountOf(await loginFor(services, token));
}

function activeAccountOf(login: Login): ActiveAccount {
  if (!isActiveAccount(login.account)) throw refusalOf(login);
  return login.account;
}

function refusalOf({ signedIn }: Login): Error {
  return signedIn ? noSuchAccount() : wrongToken("me");
}

function unlessDeleted(state: AccountState): AccountState {
  if (state.name === undefined) throw noSuchAccount();
  return state;
}
