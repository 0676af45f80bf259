// Exports an account's or an alley's games as one JSON file, which an import can read back. archive.ts defines
// the format.

import pMap from "p-map";
import { profileOf } from "../../../domain/bowling/profile.ts";
import { seatOf } from "../../../domain/bowling/series.ts";
import { lineOrTotalOf, pastScoreOf } from "../../../domain/bowling/total-only.ts";
import type { AlleyTicket, Game, PinfallClient } from "../../client/index.ts";
import type { Archive, ArchivedGame } from "./archive.ts";
import { listGames, listRegulars, type Owner } from "./owner.ts";

const CONCURRENCY = 8;

/**
 * A game, with the number of the player who is the account (`me`), or the players who are the alley's regulars.
 */
interface OwnedGame extends Game {
  readonly me?: number;
  readonly regulars?: readonly { readonly player: number; readonly bowlerId: string }[];
}

/** Returns JSON with a game on each line, the oldest series first. It contains no tokens. */
export async function exportGames(client: PinfallClient, owner: Owner): Promise<string> {
  const { alley } = owner;
  const { name } = await (alley ? client.alleys.get(alley) : client.me.get());
  const regulars = alley && (await listRegulars(client, alley));
  const listed = await listGames(client, owner);
  const games = alley && regulars?.length ? await withRegulars(client, alley, listed) : listed;
  const lines = groupIntoSeries(games).flatMap((series) =>
    series.map((game, index) => JSON.stringify(toArchivedGame(game, series[index - 1], series[index + 1]))),
  );
  const head: Omit<Archive, "games"> = { pinfallExport: 1, of: name, regulars };
  return `${JSON.stringify(head).slice(0, -1)},"games":[\n${lines.join(",\n")}\n]}\n`;
}

// An alley's list of games does not say which players are regulars, so each game is fetched by itself.
function withRegulars(client: PinfallClient, alley: AlleyTicket, games: readonly Game[]): Promise<OwnedGame[]> {
  const fetched = async ({ id }: Game): Promise<OwnedGame> => {
    const { game, regulars } = await client.alleys.getGame(alley, id);
    return { ...game, regulars };
  };
  return pMap(games, fetched, { concurrency: CONCURRENCY });
}

function groupIntoSeries(games: readonly OwnedGame[]): OwnedGame[][] {
  const ids = new Set<string | undefined>(games.map(({ id }) => id));
  const successors = new Map(games.map((game) => [game.series.previous, game]));
  const from = (game?: OwnedGame): OwnedGame[] => (game ? [game, ...from(successors.get(game.id))] : []);
  const firsts = games.filter(({ series }) => !ids.has(series.previous));
  return firsts
    .reverse()
    .sort((one, other) => Date.parse(one.playedAt) - Date.parse(other.playedAt))
    .map(from);
}

function toArchivedGame(game: OwnedGame, before?: Game, after?: Game): ArchivedGame {
  const { id, playedAt, scoring, order, maxGames, metadata } = game;
  const players = game.players.map((card) => {
    const seat = seatOf(game.series.number, card);
    // `ended` marks a player who was withdrawn only because the game was ended early. Such a player is
    // recognised here by being unfinished in this game and yet in the next one, which a player who withdrew
    // individually is not.
    const isCutShort = card.withdrawn && !card.finished;
    const playsOn = after !== undefined && numberIn(after, seat) !== undefined;
    return {
      ...profileOf(card),
      ...pastScoreOf(lineOrTotalOf(card), scoring),
      withdrawn: card.withdrawn,
      ended: (isCutShort && playsOn) || undefined,
      was: before && numberIn(before, seat),
      me: card.number === game.me || undefined,
      regular: game.regulars?.find(({ player }) => player === card.number)?.bowlerId,
    };
  });
  return { id, previous: before?.id, playedAt, scoring, order, maxGames, metadata, players };
}

function numberIn({ players, series }: Game, seat: number): number | undefined {
  return players.find((card) => seatOf(series.number, card) === seat)?.number;
}
