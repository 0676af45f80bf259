// Play again in the terminal: who is staying, who comes back or joins, and whether the series can go on.

import { type Person, whoIsAway } from "../../domain/bowling/coming-back.ts";
import { isPastSeries } from "../../domain/bowling/past-series.ts";
import { previewNext } from "../../domain/bowling/preview.ts";
import { profileOf } from "../../domain/bowling/profile.ts";
import { seatOf, whoPlaysOn } from "../../domain/bowling/series.ts";
import { judgeName } from "../../domain/names.ts";
import { allow, mapRulings, type Ruling } from "../../domain/ruling.ts";
import { ignoring } from "../client/ignoring.ts";
import { type Game, type Held, type NextGame, type PinfallClient, PinfallError } from "../client/index.ts";
import { NEW_SERIES_LEAVES, TIME_IS_UP, whyAskTheDesk } from "../party-words.ts";
import { showSheet } from "./display.ts";
import type { Rematch, Session } from "./session.ts";
import { askUntil, invalidInput, type Terminal } from "./terminal.ts";

const QUESTION = "Who is staying (their numbers, and any newcomers' names, with commas between)? ";
const AFTER_THE_DESK = "Press enter once you have asked the desk, or type new for a new series. ";

/** Somebody of the series, or a newcomer, who has no seat yet. */
type Entrant = Person | { readonly name: string; readonly seat?: undefined };

/** Returns undefined if the series has had all its games, unless it is at an alley, whose desk can sell more. */
export function rematchOf(
  client: PinfallClient,
  session: Session,
  game: Held<Game>,
): Rematch<Game> | undefined {
  const { scoring, order, series } = game;
  if (!game.startedAt && !previewNext(game).ok) return undefined;
  // The service says when a party's time is up, as this machine's clock may be wrong.
  const isPast = !game.endsAt && isPastSeries(game, Date.now() - Date.parse(game.playedAt));
  const anew = (players: readonly Entrant[]) =>
    client.createGame({ players: players.map(profileOf), scoring, order });
  const next = async (chosen?: readonly Entrant[]) => {
    const started = await startNext(client, session.terminal, game, chosen && turnoverOf(game, chosen));
    return started ? showSheet(session.terminal, started) : anew(chosen ?? whoPlaysOn(game.players));
  };
  if (!isPast && !series.next)
    return {
      offer: "Type s for the same players, to bowl the next game of a series, or c to choose who is staying.",
      start: () => next(),
      choose: () => chooseAndStart(client, session, game, next),
    };
  // A game cannot join a series that is past, or whose next game was deleted, so the players begin a new one.
  const why = isPast ? "That series was bowled earlier." : "The next game of that series was deleted.";
  return {
    offer: `${why} Type s to start a new series with the same players. Type c to choose who is staying.`,
    start: () => anew(whoPlaysOn(game.players)),
    choose: () => chooseAndStart(client, session, game, anew),
  };
}

/** Starts the next game, waiting for an alley's desk if it must. Returns undefined if the user wants a new series instead. */
async function startNext(
  client: PinfallClient,
  terminal: Terminal,
  { id, token, startedAt }: Held<Game>,
  turnover?: NextGame,
): Promise<Held<Game> | undefined> {
  if (!startedAt) return client.next({ id, token }, turnover);
  for (;;) {
    const game = await client.getGame(id);
    const need = game.series.next ? undefined : whyAskTheDesk(game);
    const started = !need && (await client.next({ id, token }, turnover).catch(ignoring("series-over")));
    if (started) return started;
    terminal.say(need ?? (game.endsAt ? TIME_IS_UP : "The series has had all its games."), "bad");
    terminal.say(NEW_SERIES_LEAVES);
    const isNew = await askUntil(terminal, AFTER_THE_DESK, (typed) =>
      /^(new)?$/i.test(typed) ? allow(typed !== "") : invalidInput("Just press enter, or type new."),
    );
    if (isNew) return undefined;
  }
}

// The server may refuse the choice, such as one that leaves out a member of a league's team. It is then asked again.
async function chooseAndStart(
  client: PinfallClient,
  { terminal, maxPlayers }: Session,
  game: Game,
  start: (chosen: readonly Entrant[]) => Promise<Held<Game>>,
): Promise<Held<Game>> {
  const people = await everybodyIn(client, game);
  const most = Math.max(maxPlayers, people.length);
  terminal.say(
    people.map((person, index) => `  ${index + 1}. ${person.name}${absenceOf(game, index)}`).join("\n"),
  );
  for (;;) {
    const chosen = await askUntil(terminal, QUESTION, (typed) => readChoice(typed, people, most));
    try {
      return await start(chosen);
    } catch (error) {
      if (!(error instanceof PinfallError) || error.code !== "invalid-request") throw error;
      terminal.say(error.message, "bad");
    }
  }
}

/** Returns the game's players in their order, and then those who were only in earlier games. */
async function everybodyIn(client: PinfallClient, game: Game): Promise<Person[]> {
  const { games } = await client.getSeries(game.id);
  const earlier = games.filter(({ number }) => number < game.series.number);
  const present = game.players.map((player) => ({
    ...profileOf(player),
    seat: seatOf(game.series.number, player),
  }));
  return [...present, ...whoIsAway(game, await Promise.all(earlier.map(({ id }) => client.getGame(id))))];
}

function absenceOf({ players }: Game, index: number): string {
  const player = players[index];
  if (!player) return " (sat out)";
  return whoPlaysOn(players).includes(player) ? "" : " (withdrew)";
}

function readChoice(typed: string, people: readonly Person[], most: number): Ruling<readonly Entrant[]> {
  const parts = typed.split(",").flatMap((part) => (/^[\d\s]*$/.test(part) ? part.split(/\s+/) : part.trim()));
  const entrants = mapRulings(parts.filter(Boolean), (part) => readEntrant(part, people));
  if (!entrants.ok) return entrants;
  const chosen = [...new Set(entrants.value)];
  return chosen.length >= 1 && chosen.length <= most
    ? allow(chosen)
    : invalidInput(`Please name from 1 to ${most} players, as in: 1, Mei`);
}

// A name from the list means that person, who would otherwise get a second row in the series.
function readEntrant(typed: string, people: readonly Person[]): Ruling<Entrant> {
  if (/^\d+$/.test(typed)) {
    const person = people[Number(typed) - 1];
    return person ? allow(person) : invalidInput(`Nobody has number ${typed}. The last is ${people.length}.`);
  }
  const name = judgeName(typed);
  if (!name.ok) return name;
  const [person, namesake] = peopleNamed(name.value, people);
  if (namesake) return invalidInput(`More than one player is called ${name.value}. Type their number.`);
  return allow(person ?? { name: name.value });
}

export function peopleNamed<Named extends { readonly name: string }>(
  name: string,
  people: readonly Named[],
): Named[] {
  return people.filter((person) => person.name.localeCompare(name, "en", { sensitivity: "accent" }) === 0);
}

function turnoverOf({ players, series }: Game, chosen: readonly Entrant[]): NextGame {
  const carried = whoPlaysOn(players).map((player) => ({ ...player, seat: seatOf(series.number, player) }));
  const sitters = carried.filter(({ seat }) => !chosen.some((entrant) => entrant.seat === seat));
  const joiners = chosen.filter(({ seat }) => !carried.some((player) => player.seat === seat));
  return {
    sitOut: sitters.map(({ number }) => number),
    latecomers: joiners.map(({ name, seat }) => (seat ? { seat } : { name })),
  };
}
