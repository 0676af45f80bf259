// The schemas of the accounts' responses, with examples.

import * as v from "valibot";
import { EXAMPLES as BOWLER_EXAMPLES, BowlerResult, Stats } from "../bowlers/answers.ts";
import { EXAMPLES as GAME_EXAMPLES, Game } from "../games/answers.ts";
import {
  about,
  DAY,
  EXAMPLE_TOKENS,
  INTEGER,
  type Infer,
  MOMENT,
  PROBLEM,
  pageOf,
  shape,
  TOKENS,
  TRUE,
  VERSION,
} from "../http/answers.ts";
import { TEXT_VALUES } from "../http/fields.ts";

const TAGS = about("The account's own tags on this game.", TEXT_VALUES);
const GAME_DELETED = v.optional(
  about("Somebody else deleted the game, and the account kept its result.", TRUE),
);

const PAPER_WEEK = {
  leagueId: v.optional(about("In place of gameId, for scores that a league's secretary entered.", v.string())),
  week: v.optional(about("With leagueId: the league's week.", INTEGER)),
};
const ENTRY_ID = about("The game's id, or the resultId of a result from paper.", v.string());

export const Account = shape("A bowler who belongs to no alley.", {
  bowlerId: about(
    "Anyone who knows it may read their history and statistics, unless it is private.",
    v.string(),
  ),
  name: v.string(),
  version: VERSION,
  private: v.optional(about("The open routes under /v1/bowlers do not show it.", TRUE)),
});

export const StaleAccount = shape("A problem, with the account as it is now.", {
  ...PROBLEM,
  account: Account,
});

export const CreatedAccount = shape("A new account, with its token.", {
  ...Account.entries,
  token: TOKENS.token,
});

export const MyGame = shape("A game that an account made or joined.", {
  ...Game.entries,
  me: v.optional(about("The number of the account's player.", INTEGER)),
  made: v.optional(about("The account made it, and opens it as its owner.", TRUE)),
  tags: TAGS,
});

export const MyResult = shape("An account's finished scorecard.", {
  gameId: v.optional(about("It is kept after the game is deleted. A result from paper has none.", v.string())),
  ...PAPER_WEEK,
  resultId: v.optional(
    about("With leagueId: the id to use under /v1/me/games, as there is no game.", v.string()),
  ),
  fromLeague: v.optional(
    about("A league gave it, so it is from paper or from a game that is not on the account's list.", TRUE),
  ),
  gameDeleted: GAME_DELETED,
  tags: TAGS,
  ...BowlerResult.entries,
});

export const MyEntry = shape("What an account has of one game.", {
  gameId: ENTRY_ID,
  tags: TAGS,
  game: v.optional(MyGame),
  result: v.optional(MyResult),
});

export const EveningGame = shape("An account's score in one game of an evening.", {
  id: ENTRY_ID,
  ...PAPER_WEEK,
  number: about("The game's number in its series.", INTEGER),
  total: about("Without handicap.", INTEGER),
  playedAt: v.optional(
    about("Only if it is over 12 hours from the evening's, as after a mended date.", MOMENT),
  ),
  playedOn: v.optional(about("With playedAt, if the game has only a day.", DAY)),
  counted: v.optional(about("Present, and false, if the game is not in the statistics.", v.boolean())),
  disputed: BowlerResult.entries.disputed,
  gameDeleted: GAME_DELETED,
  tags: v.optional(about("The account's own tags on this game, if it has any.", TEXT_VALUES)),
});

export const Evening = shape("An account's results in one series, dated by the first of them.", {
  playedAt: Game.entries.playedAt,
  playedOn: Game.entries.playedOn,
  scoring: v.optional(about("Absent if it is traditional.", BowlerResult.entries.scoring)),
  games: v.array(EveningGame),
  total: about("The sum of the games' totals.", INTEGER),
});

const { name: _, otherScorings: __, ...FIGURES } = Stats.entries;

export const StatsGroup = shape("The statistics of one week, month or value of a tag.", {
  key: about("Such as 2026-W49, 2026-12, or the tag's value.", v.string()),
  ...FIGURES,
});

export const MyStats = shape("An account's statistics, counted by rack.", {
  ...Stats.entries,
  groups: v.optional(about("With groupBy: each group that has a counted game, by key.", v.array(StatsGroup))),
});

export const Opponent = shape("An account's record against another, by scratch score.", {
  name: about("The other account's name.", v.string()),
  games: INTEGER,
  won: INTEGER,
  lost: INTEGER,
  tied: INTEGER,
});

export const ChangedGame = shape("A game, or a league's week, that has changed for an account.", {
  gameId: v.optional(v.string()),
  ...PAPER_WEEK,
  deleted: about(
    "The account has nothing left of it. A game whose result was kept is not deleted.",
    v.boolean(),
  ),
});

export const Changes = shape("The games that have changed since a cursor.", {
  items: v.array(ChangedGame),
  cursor: about("Send it with the next request. It lasts 30 days.", v.string()),
  more: v.optional(about("There are more changes already, so ask again at once.", TRUE)),
});

export const MyGamePage = pageOf(MyGame);
export const MyResultPage = pageOf(MyResult);
export const EveningPage = pageOf(Evening);
export const OpponentPage = pageOf(Opponent);

export type ShownAccount = Infer<typeof Account>;
/** The server always gives `version`. It is optional because an app may build an account to pass to `Outbox.create`. */
export type Account = Omit<ShownAccount, "version"> & { readonly version?: number };
export type CreatedAccount = Infer<typeof CreatedAccount>;
export type MyGame = Infer<typeof MyGame>;
export type MyResult = Infer<typeof MyResult>;
export type MyEntry = Infer<typeof MyEntry>;
export type Evening = Infer<typeof Evening>;
export type MyStats = Infer<typeof MyStats>;
export type Opponent = Infer<typeof Opponent>;
export type Changes = Infer<typeof Changes>;

export const JoinedGame = shape("A game of bowling, with the token that a code gave.", {
  ...Game.entries,
  scorerToken: about("It opens this game and the rest of its series. With pick, it opens nothing.", v.string()),
  player: v.optional(about("The player whom the code names, or who was picked.", INTEGER)),
  pick: v.optional(about("The code is for picking. To score, send it again with a player.", TRUE)),
});

export type JoinedGame = Infer<typeof JoinedGame>;

const ACCOUNT = { bowlerId: "2a9e7b1d4c3e8a6f0b215f0c", name: "Jennifer", version: 0 };
const TAGGED = { gameId: GAME_EXAMPLES.Game.id, tags: { ball: "Zen" } };
const MY_GAME = { ...GAME_EXAMPLES.Game, me: 1, made: true, tags: TAGGED.tags };

export const EXAMPLES = {
  NewAccount: { name: ACCOUNT.name },
  Account: ACCOUNT,
  CreatedAccount: { ...ACCOUNT, token: EXAMPLE_TOKENS.token },
  NewMyGame: { players: [{ me: true }, { name: "Austin" }] },
  AccountChanges: { private: true },
  MyGame: MY_GAME,
  MyGamePage: { items: [MY_GAME] },
  MyGameChanges: { tags: TAGGED.tags },
  MyEntry: { ...TAGGED, game: MY_GAME },
  PlayerChoice: { player: 2 },
  MyResultPage: { items: BOWLER_EXAMPLES.ResultPage.items.map((result) => ({ ...TAGGED, ...result })) },
  EveningPage: {
    items: [{ playedAt: MY_GAME.playedAt, games: [{ id: MY_GAME.id, number: 1, total: 90 }], total: 90 }],
  },
  MyStats: BOWLER_EXAMPLES.Stats,
  OpponentPage: { items: [{ name: "Austin", games: 12, won: 7, lost: 4, tied: 1 }] },
  Changes: { items: [{ gameId: MY_GAME.id, deleted: false }], cursor: "MDAwMDAwMDAwMDQy" },
  Join: { code: "k7mt-4xpa" },
  JoinedGame: { ...GAME_EXAMPLES.Game, scorerToken: EXAMPLE_TOKENS.scorerToken },
};
