// Plans an import: decides which of a file's games go to an account or an alley, and which bowler each belongs
// to. It only reads from the server.

import type { AlleyTicket, PinfallClient } from "../../client/index.ts";
import { counted } from "../../words.ts";
import { ChoiceNeeded, shortList } from "../messages.ts";
import { closestByName, nameKey } from "../names.ts";
import type { Regular } from "./archive.ts";
import { listGameIds, listRegulars, type Owner } from "./owner.ts";
import type { GameToImport, ParsedGamesFile, PlayerToImport } from "./reading.ts";

/**
 * Where the games should go. With neither an account nor an alley, each game is stored by itself with its own
 * token.
 */
export interface ImportTarget extends Owner {
  /**
   * The regular of the alley who bowled these games. Without it, the file's names are matched to the alley's
   * regulars.
   */
  readonly bowlerId?: string;
  /** Import only the games of the player with this name. */
  readonly player?: string;
  /**
   * Create a regular for each name that does not match one. An export's regulars are created even without this.
   */
  readonly addRegulars?: boolean;
}

export interface ImportPlan extends Owner {
  readonly games: readonly GameToImport[];
  readonly warnings: readonly string[];
  /** The id of the account or regular whose history gets the games of the players that are marked `me`. */
  readonly bowlerId?: string;
  /** Maps a player's `regular`, which is an id within the file, to that regular's id at the alley. */
  readonly regulars: ReadonlyMap<string, string>;
  /** The regulars to create before any game is stored. Their ids are ids within the file. */
  readonly newRegulars: readonly Regular[];
}

export async function planImport(
  client: PinfallClient,
  reading: ParsedGamesFile,
  target: ImportTarget = {},
): Promise<ImportPlan> {
  const { account, alley } = target;
  const chosen = chosenGames(reading, target);
  const bowlerId = account ? (await client.me.get()).bowlerId : target.bowlerId;
  const isRestoring = reading.regulars && (account || alley);
  const present = new Set<string | undefined>(isRestoring ? await listGameIds(client, target) : []);
  const absent = filterGames(chosen, ({ id }) => !present.has(id));
  const games = account ? absent : filterGames(absent, (game) => !isUncountedDispute(game));
  const warnings = warningsAbout(chosen.length - absent.length, absent.length - games.length, games, target);
  const plan = { account, alley, bowlerId, games, warnings, regulars: new Map(), newRegulars: [] };
  return alley && !bowlerId ? withRegulars(client, alley, plan, reading, target) : plan;
}

// Only an account can keep a result as disputed. Anywhere else it would count.
function isUncountedDispute({ history }: GameToImport): boolean {
  return history?.result?.disputed === true && !history.result.counted;
}

function warningsAbout(
  present: number,
  disputed: number,
  games: readonly GameToImport[],
  { account }: Owner,
): string[] {
  const losesTags = !account && games.some(({ history }) => history?.tags);
  return [
    present > 0 &&
      `Left out ${counted(present, "game")} that the ${account ? "account" : "alley"} already has.`,
    disputed > 0 && `Left out ${counted(disputed, "disputed result")}, which only an account can keep.`,
    losesTags && "Left out the games' tags, which only an account can keep.",
  ].filter((warning) => warning !== false);
}

// Returns the games to import. A club's file has everybody's games, which must not all become one bowler's by
// accident. So if the games go to one bowler and the file has several players, this throws a ChoiceNeeded,
// unless the user or the export says which player is meant.
function chosenGames(
  { games, names, regulars }: ParsedGamesFile,
  { account, bowlerId, player, alley }: ImportTarget,
): GameToImport[] {
  // Only an account's export numbers its games. If it has no `me`, the account bowled in none of them.
  const knowsMe = games.some(
    ({ players, history }) => (account && history?.number) || players.some(({ me }) => me),
  );
  const whose = player ?? (names.length === 1 && !knowsMe ? names[0] : undefined);
  if (whose === undefined && (account || bowlerId) && !knowsMe)
    throw new ChoiceNeeded("The file has several players.", "player", names);
  // An export's games stay whole. In any other file, a game with several players is split into a game for each
  // when it goes to an account or an alley, or when one player is wanted.
  const isExport = regulars !== undefined;
  const isSplit = !isExport && (account || alley || player !== undefined);
  const all = isSplit ? games.flatMap(splitByPlayer) : [...games];
  if (whose === undefined || (player === undefined && !account && !bowlerId)) return all;
  const theirs = filterGames(
    all.map((game) => withMe(game, whose)),
    ({ players }) => players.some(({ me }) => me),
  );
  if (theirs.length === 0) throw new ChoiceNeeded(`Nobody is called ${whose}.`, "player", names);
  return theirs;
}

function splitByPlayer(game: GameToImport): GameToImport | GameToImport[] {
  return game.players.length === 1 ? game : game.players.map((player) => ({ ...game, players: [player] }));
}

function withMe(game: GameToImport, name: string): GameToImport {
  // The result of this game is on another line of the export, and must not be stored twice.
  if (game.history?.resultApart) return game;
  const mine = game.players.find((player) => nameKey(player.name) === nameKey(name));
  return { ...game, players: game.players.map((player) => ({ ...player, me: player === mine || undefined })) };
}

// Returns the games for which `isKept` is true. If a game is kept and the game before it in its series is not,
// the kept game starts a series of its own.
function filterGames(games: readonly GameToImport[], isKept: (game: GameToImport) => boolean): GameToImport[] {
  return games.flatMap((game, index) => {
    const before = games[index - 1];
    if (!isKept(game)) return [];
    return game.follows && !(before && isKept(before)) ? { ...game, follows: false } : game;
  });
}

async function withRegulars(
  client: PinfallClient,
  alley: AlleyTicket,
  plan: ImportPlan,
  reading: ParsedGamesFile,
  { addRegulars }: ImportTarget,
): Promise<ImportPlan> {
  const known = await listRegulars(client, alley);
  const people = new Set(plan.games.map(({ players }) => nameKey(players[0]?.name ?? "")));
  const named = reading.names.map((name) => ({ id: nameKey(name), name })).filter(({ id }) => people.has(id));
  const wanted = reading.regulars ?? named;
  const regulars = matchRegulars(wanted, known);
  const unmatched = wanted.filter(({ id }) => !regulars.has(id));
  if (reading.regulars) return { ...plan, regulars, newRegulars: unmatched };
  const twice = unmatched.find(({ id }) => known.some(({ name }) => nameKey(name) === id));
  if (twice)
    throw new Error(`Several regulars are called ${twice.name}. Rename one, or use --bowler and --player.`);
  const games = plan.games.map((game) => ({ ...game, players: game.players.map(asRegular) }));
  const warnings = similarNameWarnings(unmatched, known);
  if (addRegulars || unmatched.length === 0)
    return { ...plan, games, regulars, warnings, newRegulars: unmatched };
  // The games of players who are not regulars are left out, not stored as guests' games. The idempotency key
  // includes the regular's id, so a guest's game would be stored twice if the player became a regular and the
  // file was imported again.
  const kept = games.filter(({ players }) => regulars.has(players[0]?.regular ?? ""));
  const names = shortList(unmatched.map(({ name }) => name));
  const left = `Left out ${counted(games.length - kept.length, "game")} of players who are not regulars: ${names}.`;
  return { ...plan, games: kept, regulars, warnings: [left, ...warnings] };
}

// Returns a warning that lists the unmatched names which resemble a regular's, as "Zoe" resembles Zoë. Such
// names are never matched automatically. Zoe and Zoë may be two people, and one's games would spoil the other's
// statistics. The idempotency key also includes the regular's id, so a guess that changed between two imports
// would double the games.
function similarNameWarnings(unmatched: readonly Regular[], known: readonly Regular[]): string[] {
  const pairs = unmatched.flatMap(({ name }) =>
    closestByName(known, name).map((regular) => `${name} and ${regular.name}`),
  );
  if (pairs.length === 0) return [];
  return [
    `These are taken for different people: ${shortList(pairs)}. If they are not, spell the file's names as the regulars' are.`,
  ];
}

function asRegular(player: PlayerToImport): PlayerToImport {
  return { ...player, regular: nameKey(player.name) };
}

// Maps the id of each of the file's regulars (`wanted`) to the id of one of the alley's (`known`). Two regulars
// match by id, or else by a name that is unique in both lists.
function matchRegulars(wanted: readonly Regular[], known: readonly Regular[]): Map<string, string> {
  const ids = new Set(known.map(({ id }) => id));
  const ours = idsByName(wanted);
  const theirs = idsByName(known);
  const pairs = wanted.flatMap(({ id, name }): [string, string][] => {
    const match = ids.has(id) ? id : ours.get(nameKey(name)) && theirs.get(nameKey(name));
    return match ? [[id, match]] : [];
  });
  return new Map(pairs);
}

// A name that several regulars share maps to undefined.
function idsByName(regulars: readonly Regular[]): Map<string, string | undefined> {
  const ids = new Map<string, string | undefined>();
  for (const { id, name } of regulars) ids.set(nameKey(name), ids.has(nameKey(name)) ? undefined : id);
  return ids;
}
