// The schemas of the accounts' responses, with examples.

import * as v from "valibot";
import { EXAMPLES as GAME_EXAMPLES, Game } from "../games/answers.ts";
import { about, EXAMPLE_TOKENS, INTEGER, type Infer, pageOf, shape, TOKENS, TRUE } from "../http/answers.ts";

export const Account = shape("A bowler who belongs to no alley.", {
  bowlerId: about("Anyone who knows it may read their history and statistics.", v.string()),
  name: v.string(),
});

export const CreatedAccount = shape("A new account, with its token.", {
  ...Account.entries,
  token: TOKENS.token,
});

export const MyGame = shape("A game that an account made or joined.", {
  ...Game.entries,
  me: v.optional(about("The number of the account's player.", INTEGER)),
  made: v.optional(about("The account made it, and opens it as its owner.", TRUE)),
});

export const MyGamePage = pageOf(MyGame);

export type Account = Infer<typeof Account>;
export type CreatedAccount = Infer<typeof CreatedAccount>;
export type MyGame = Infer<typeof MyGame>;

export const JoinedGame = shape("A game of bowling, with the token that a code gave.", {
  ...Game.entries,
  scorerToken: about("It opens this game and the rest of its series.", v.string()),
  player: v.optional(about("The one player whom the token scores for.", INTEGER)),
});

export type JoinedGame = Infer<typeof JoinedGame>;

const ACCOUNT = { bowlerId: "2a9e7b1d4c3e8a6f0b215f0c", name: "Jennifer" };

export const EXAMPLES = {
  NewAccount: { name: ACCOUNT.name },
  Account: ACCOUNT,
  CreatedAccount: { ...ACCOUNT, token: EXAMPLE_TOKENS.token },
  NewMyGame: { players: [{ me: true }, { name: "Austin" }] },
  MyGamePage: { items: [{ ...GAME_EXAMPLES.Game, me: 1, made: true }] },
  Join: { code: "k7mt-4xpa" },
  JoinedGame: { ...GAME_EXAMPLES.Game, scorerToken: EXAMPLE_TOKENS.scorerToken },
};
