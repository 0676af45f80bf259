// Decides which of a file's games are wanted, and which account or regular each player is.

import type { Import, PinfallClient } from "../../client/index.ts";
import { counted } from "../../words.ts";
import { ChoiceNeeded, shortList } from "../messages.ts";
import { nameKey } from "../names.ts";
import { firstNameFirst, similarFinder } from "../similar-names.ts";
import type { Regular } from "./archive.ts";
import { digestOf } from "./digest.ts";
import { listRegulars, type Owner } from "./owner.ts";
import type { GameToImport, ParsedGamesFile, PlayerToImport } from "./reading.ts";

/** Whose games a file's become. */
export interface Recipient extends Owner {
  /** The regular of the alley who bowled these games. Without it, the file's names are matched to the alley's regulars. */
  readonly bowlerId?: string;
  /** Import only the games of the player with this name. */
  readonly player?: string;
  /** Create a regular for each name that does not match one. An export's regulars are created even without this. */
  readonly addRegulars?: boolean;
}

/** An account or a regular. One who is yet to be created has the id that they have in the file. */
export interface Bowler extends Regular {
  readonly isNew?: boolean;
}

export interface Assignment {
  readonly games: readonly GameToImport[];
  /** The bowler who gets the results of the players that are marked `me`. */
  readonly me?: Bowler;
  /** By a player's `regular`, which is an id within the file. */
  readonly regulars: ReadonlyMap<string, Bowler>;
  /** The names whose games are left out, because they are not regulars. */
  readonly strangers: readonly string[];
  readonly warnings: readonly string[];
}

/**
 * Returns the games to import. A club's file has everybody's games, which must not all become one bowler's by
 * accident. So if the games go to one bowler and the file has several players, this throws a ChoiceNeeded,
 * unless the user or the export says which player is meant.
 */
export function chosenGames(reading: ParsedGamesFile, recipient: Recipient): GameToImport[] {
  const { account, bowlerId, player, alley } = recipient;
  const whose = whoseGames(reading, recipient);
  // An export's games stay whole. In any other file, a game with several players is split into a game for each
  // when it goes to an account or an alley, or when one player is wanted.
  const isSplit = !reading.regulars && (account || alley || player !== undefined);
  const all = isSplit ? reading.games.flatMap(splitByPlayer) : [...reading.games];
  const chosen =
    whose === undefined || (player === undefined && !account && !bowlerId) ? all : gamesOf(all, whose);
  if (chosen.length === 0 && whose)
    throw new ChoiceNeeded(`Nobody is called ${whose}.`, "player", reading.names);
  return account ? chosen : filterGames(chosen, (game) => !isUncountedDispute(game));
}

/** Returns what an alley, or no owner at all, cannot keep of an account's export. */
export function lossesOutsideAccount({ games }: ParsedGamesFile): string[] {
  const disputed = games.filter(isUncountedDispute).length;
  return [
    disputed > 0 && `Left out ${counted(disputed, "disputed result")}, which only an account can keep.`,
    games.some(({ history }) => history?.tags) && "Left out the games' tags, which only an account can keep.",
  ].filter((warning) => warning !== false);
}

/** Needs the `chosenGames`. `pairings` are the regulars whom earlier imports took the file's bowlers for, the latest first. */
export async function assignBowlers(
  client: PinfallClient,
  reading: ParsedGamesFile,
  games: readonly GameToImport[],
  { alley, bowlerId, addRegulars }: Recipient,
  pairings: NonNullable<Import["regulars"]>,
): Promise<Assignment> {
  const nobody = {
    games,
    regulars: new Map(),
    strangers: [],
    warnings: alley ? lossesOutsideAccount(reading) : [],
  };
  if (!alley) return { ...nobody, me: await client.me.get().then(({ bowlerId: id, name }) => ({ id, name })) };
  const known = await listRegulars(client, alley);
  if (bowlerId) return { ...nobody, me: regularWithId(known, bowlerId) };
  const byId = new Map(known.map((regular) => [regular.id, regular]));
  const paired = new Map(
    pairings
      .filter(({ id }) => byId.has(id))
      .map(({ id, source }) => [source, byId.get(id)] as const)
      .reverse(),
  );
  const takenFor = (id: string): Regular | undefined => paired.get(digestOf(id));
  if (!reading.regulars) return matchNames(games, reading.names, known, { addRegulars, takenFor });
  return {
    ...nobody,
    regulars: matchExported(reading.regulars, known, (id) => byId.get(id) ?? takenFor(id)),
  };
}

export function bowlerOf({ me, regulars }: Assignment, player: PlayerToImport): Bowler | undefined {
  return (player.me && me) || regulars.get(player.regular ?? "");
}

function whoseGames(
  { games, names }: ParsedGamesFile,
  { account, bowlerId, player }: Recipient,
): string | undefined {
  // Only an account's export numbers its games. If it has no `me`, the account bowled in none of them.
  const knowsMe = games.some(
    ({ players, history }) => (account && history?.number) || players.some(({ me }) => me),
  );
  const whose = player ?? (names.length === 1 && !knowsMe ? names[0] : undefined);
  if (whose === undefined && (account || bowlerId) && !knowsMe)
    throw new ChoiceNeeded("The file has several players.", "player", names);
  return whose;
}

// Only an account can keep a result as disputed. Anywhere else it would count.
function isUncountedDispute({ history }: GameToImport): boolean {
  return history?.result?.disputed === true && !history.result.counted;
}

function splitByPlayer(game: GameToImport): GameToImport | GameToImport[] {
  if (game.players.length === 1) return game;
  const { position, players } = game;
  return players.map((player, index) => ({
    ...game,
    position: position && position + index,
    players: [player],
  }));
}

function gamesOf(games: readonly GameToImport[], name: string): GameToImport[] {
  return filterGames(
    games.map((game) => withMe(game, name)),
    ({ players }) => players.some(({ me }) => me),
  );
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

function regularWithId(known: readonly Regular[], bowlerId: string): Regular {
  const regular = known.find(({ id }) => id === bowlerId);
  if (!regular) throw new Error("None of the alley's regulars has that id.");
  return regular;
}

/**
 * Matches a file's `names` to the alley's regulars, who are `known`. Names that are only alike are never matched. Zoe and
 * Zoë may be two people, and one's games would spoil the other's statistics.
 */
export function matchNames(
  chosen: readonly GameToImport[],
  names: readonly string[],
  known: readonly Regular[],
  {
    addRegulars,
    takenFor,
  }: { readonly addRegulars?: boolean; readonly takenFor?: (id: string) => Regular | undefined },
): Assignment {
  const all = chosen.map((game) => ({ ...game, players: game.players.map(asRegular) }));
  const playing = new Set(all.map(({ players }) => players[0]?.regular));
  const wanted = names.map((name) => ({ id: nameKey(name), name })).filter(({ id }) => playing.has(id));
  const [byName, inAnyOrder] = [byUniqueName(known), byUniqueName(known, firstNameFirst)];
  const twice = wanted.find(({ id }) => byName.has(id) && !byName.get(id));
  if (twice) throw new Error(`Several regulars are called ${twice.name}. Rename one of them first.`);
  // A regular may have been renamed since the file was last imported, and the file still has the old name.
  const renamed = (id: string): Regular | undefined =>
    [takenFor?.(id)].find((each) => each && !playing.has(nameKey(each.name)));
  const found = wanted.map((each) => ({
    ...each,
    bowler: byName.get(each.id) ?? renamed(each.id) ?? inAnyOrder.get(firstNameFirst(each.name)),
  }));
  const unmatched = found.filter(({ bowler }) => !bowler);
  const included = addRegulars ? found : found.filter(({ bowler }) => bowler);
  const regulars = new Map(
    included.map(({ id, name, bowler }): [string, Bowler] => [id, bowler ?? { id, name, isNew: true }]),
  );
  const games = all.filter(({ players }) => regulars.has(players[0]?.regular ?? ""));
  const strangers = addRegulars ? [] : unmatched.map(({ name }) => name);
  const left = `Left out ${counted(all.length - games.length, "game")} of players who are not regulars: ${shortList(strangers)}.`;
  const warnings = [...(strangers.length > 0 ? [left] : []), ...similarNameWarnings(unmatched, known)];
  return { games, regulars, strangers, warnings };
}

function similarNameWarnings(unmatched: readonly Regular[], known: readonly Regular[]): string[] {
  const similarTo = similarFinder(known, ({ name }) => name);
  const pairs = unmatched.flatMap(({ name }) =>
    similarTo(name).map((regular) => `${name} and ${regular.name}`),
  );
  if (pairs.length === 0) return [];
  return [
    `These are taken for different people: ${shortList(pairs)}. If they are not, spell the file's names as the regulars' are.`,
  ];
}

function asRegular(player: PlayerToImport): PlayerToImport {
  return { ...player, regular: nameKey(player.name) };
}

// An export's regular is the one whom `sameAs` gives for their id. Failing that, it is the one with their name, if that is
// unique in both lists and that regular is not somebody else of the file's.
function matchExported(
  wanted: readonly Regular[],
  known: readonly Regular[],
  sameAs: (id: string) => Regular | undefined,
): Map<string, Bowler> {
  const exact = new Map(wanted.map(({ id }) => [id, sameAs(id)]));
  const spoken = new Set(exact.values());
  const [ours, theirs] = [byUniqueName(wanted), byUniqueName(known.filter((regular) => !spoken.has(regular)))];
  const namesake = ({ name }: Regular): Regular | undefined =>
    ours.get(nameKey(name)) && theirs.get(nameKey(name));
  return new Map(
    wanted.map((each) => [each.id, exact.get(each.id) ?? namesake(each) ?? { ...each, isNew: true }]),
  );
}

// A name that several regulars share maps to undefined.
function byUniqueName(regulars: readonly Regular[], keyOf = nameKey): Map<string, Regular | undefined> {
  const found = new Map<string, Regular | undefined>();
  for (const regular of regulars) {
    const key = keyOf(regular.name);
    found.set(key, found.has(key) ? undefined : regular);
  }
  return found;
}
