// What the terminal prints about a game: its scoresheet, the last ball, the winners and its history.

import { setTimeout as sleep } from "node:timers/promises";
import { shotsOf } from "../../domain/bowling/frame.ts";
import { isTenBox, writeFrame } from "../../domain/bowling/notation.ts";
import { isOldGame } from "../../domain/bowling/past-series.ts";
import { wasEndedEarly } from "../../domain/bowling/scoreboard.ts";
import { textScoresheet } from "../../domain/bowling/scoresheet.ts";
import { type Scoring, scoringOf } from "../../domain/bowling/scoring.ts";
import type { Series, SeriesPlayer } from "../../domain/bowling/series.ts";
import { capitalised } from "../../domain/capitalised.ts";
import { type RunningLine, type RunningTeam, runningTotals } from "../../domain/league/fixture.ts";
import {
  gameAsRecorded,
  isRecorded,
  type RecordedSide,
  seriesAsRecorded,
} from "../../domain/league/verdict.ts";
import {
  everyItem,
  type Game,
  type GameEvent,
  type PinfallClient,
  PinfallError,
  type Scorecard,
} from "../client/index.ts";
import { lostLaneInWords, TIME_SEEMS_UP, whyAskTheDesk } from "../party-words.ts";
import { teamResultInWords } from "../team-result.ts";
import { verdictNoteOf } from "../verdict-words.ts";
import { counted } from "../words.ts";
import type { Screen } from "./terminal.ts";

/** A game's totals reach its league a moment after the game ends. The week is read after each of these delays. */
const CATCH_UP_MS = [0, 300, 1000, 3000];

const DESCRIPTIONS: Readonly<Record<GameEvent["type"], (event: GameEvent) => string>> = {
  bowls: ({ bowls = [] }) =>
    bowls.map((ball) => `Player ${ball.player}, frame ${ball.frame}: ${writeFrame([ball])}`).join("; "),
  correction: ({ player, frame, replaced = [], balls = [] }) =>
    `Player ${player}, frame ${frame}: ${writeFrame(replaced)} became ${writeFrame(balls) || "empty"}`,
  "take-back": ({ player, frame, replaced = [] }) =>
    `Player ${player}, frame ${frame}: ${writeFrame(replaced)} taken back`,
  undo: ({ undoes }) => `Undid ${undoes}`,
  "player-added": ({ name, player }) => `${name} joined as player ${player}`,
  "player-changed": ({ player, name, handicap, bumpers, withdrawn, total }) => {
    const changes = Object.entries({ name, handicap, bumpers, withdrawn, total }).filter(
      ([, value]) => value !== undefined,
    );
    return `Player ${player}: ${changes.map(([field, value]) => `${field} ${value}`).join(", ")}`;
  },
  lineups: () => "The league's lineups changed, and players may have other numbers from here on",
  "regular-changed": ({ player }) => `Player ${player}: made a regular, or a guest`,
  "account-changed": ({ player }) => `Player ${player}: claimed by an account, or released`,
  "game-changed": settingsInWords,
  end: ({ players = [] }) =>
    `The game was ended, withdrawing ${players.map((number) => `player ${number}`).join(", ")}`,
  next: () => "The next game began",
  "next-undone": () => "Play again was undone",
};

function settingsInWords({ maxGames, minutes, lanes, partyLeft }: GameEvent): string {
  if (partyLeft) return "The party left";
  if (lanes)
    return lanes.length > 0
      ? `The game was moved to ${lanesInWords(lanes)}`
      : "The game was taken off its lanes";
  const limits = [maxGames, minutes && counted(minutes, "minute")].filter(Boolean);
  return limits.length > 0
    ? `The series was limited to ${limits.join(" games and ")}`
    : "The game's details changed";
}

function lanesInWords(lanes: readonly number[]): string {
  return `${lanes.length === 1 ? "lane" : "lanes"} ${new Intl.ListFormat("en").format(lanes.map(String))}`;
}

interface FinishedGame {
  readonly winners: readonly number[];
  readonly players: readonly { readonly number: number; readonly name: string }[];
}

export function showSheet<Shown extends Game>(screen: Screen, game: Shown): Shown {
  if (game.series.previous) screen.say(`${capitalised(scoringOf(game).words.game)} ${game.series.number}`);
  if (game.lanes?.length) screen.say(`On ${lanesInWords(game.lanes)}`);
  screen.say(textScoresheet(game.players, scoringOf(game)));
  const lost = game.status === "playing" && lostLaneInWords(game);
  if (lost) screen.say(lost, "bad");
  const onBumpers = game.players.filter(({ bumpers }) => bumpers).map(({ name }) => name);
  if (onBumpers.length > 0) screen.say(`Bumpers: ${onBumpers.join(", ")}\n`);
  // A finished game's teams are printed with its result, as the league has recorded them.
  if (game.league && game.status === "playing") showTeams(screen, runningTotals(game.league, game));
  return game;
}

export function showScorecard(screen: Screen, card: Scorecard, scoring: Scoring): void {
  screen.say(textScoresheet([{ number: 1, name: "You", totalWithHandicap: card.total, ...card }], scoring));
  screen.say(
    card.finished
      ? `Final score: ${card.total}`
      : `${card.total} so far, and ${card.maxPossible} is still possible.`,
  );
}

export function announceBall(screen: Screen, game: Game): void {
  const { last, players } = game;
  if (!last) return;
  const scoring = scoringOf(game);
  const balls = players[last.player - 1]?.frames[last.frame - 1]?.balls ?? [];
  // With some pins down already, a ball can miss the rest without going in the gutter.
  const isGutter = last.pins === 0 && shotsOf(balls, scoring)[last.ball - 1]?.rack.pinsUp === scoring.fullRack;
  const knocked = `You knocked down ${counted(last.pins, scoring.words.pin)}.`;
  const call = isTenBox(balls, scoring)
    ? scoring.words.tenBox
    : scoring.namedLeaves?.find(({ mark }) => mark === last.mark)?.name;
  if (last.mark === "X") screen.say(`Strike! ${knocked}`, "good");
  else if (last.mark === "/") screen.say(`Spare! ${knocked}`, "good");
  else if (last.mark === "F") screen.say("Foul! That ball counts 0 pins.", "bad");
  else if (call) screen.say(`${capitalised(call)}. ${knocked}`);
  else screen.say(isGutter ? "Awe, you got a gutter ball, 0 pins." : knocked);
  if (scoring.foulPenalty && balls[last.ball - 1]?.foul)
    screen.say(`Foul! ${scoring.foulPenalty} comes off the total.`, "bad");
}

export function announceWinners(screen: Screen, { winners, players }: FinishedGame, score: string): void {
  const names = players.filter(({ number }) => winners.includes(number)).map(({ name }) => name);
  if (names.length === 0) screen.say("The game is over, with nobody left to win it.");
  else if (names.length === 1) screen.say(`${names[0]} wins with ${score}!`, "good");
  else screen.say(`It's a tie! ${new Intl.ListFormat("en-GB").format(names)} win with ${score}.`, "good");
}

/** For a league's game, `sides` is what `readMatch` returned. */
export function announceResult(screen: Screen, game: Game, sides: readonly RecordedSide[]): void {
  const winner = game.players.find(({ number }) => game.winners.includes(number));
  if (game.league) announceVerdict(screen, game, sides);
  else if (!winner && wasEndedEarly(game)) screen.say("The game was ended early, with no winner.");
  else announceWinners(screen, game, String(winner?.totalWithHandicap));
  const need = whatNextNeeds(game, Date.now());
  if (need) screen.say(need);
}

function announceVerdict(screen: Screen, game: Game, sides: readonly RecordedSide[]): void {
  const recorded = gameAsRecorded(game, sides);
  const note = verdictNoteOf(recorded);
  if (game.league) showTeams(screen, recorded.verdict?.teams ?? runningTotals(game.league, game));
  screen.say(`${teamResultInWords(recorded)}.`, "good");
  if (note) screen.say(note);
}

/**
 * Returns the teams' sides of a finished game's match, after waiting a few seconds at most for the league to get the
 * game's totals. Returns none outside a league, and if the league cannot be read.
 */
export async function readMatch(client: PinfallClient, game: Game): Promise<readonly RecordedSide[]> {
  const { league } = game;
  if (!league) return [];
  for (const ms of CATCH_UP_MS) {
    await sleep(ms);
    const week = await client.leagues.getWeek(league.id, league.week).catch(unlessPinfalls);
    const sides = week?.matches.find(({ teams }) => teams[0]?.team === league.teams[0]?.team)?.teams;
    if (!sides || isRecorded(game, sides)) return sides ?? [];
  }
  return [];
}

function unlessPinfalls(error: unknown): undefined {
  if (!(error instanceof PinfallError)) throw error;
}

function whatNextNeeds(game: Game, now: number): string | undefined {
  if (game.series.next || isOldGame(game, now - Date.parse(game.playedAt))) return undefined;
  return whyAskTheDesk(game) ?? (Date.parse(game.endsAt ?? "") <= now ? TIME_SEEMS_UP : undefined);
}

/** Announces the result of a game of bowling and, from the second game of a series on, the series' totals. */
export async function announceFinish(client: PinfallClient, screen: Screen, game: Game): Promise<void> {
  const sides = await readMatch(client, game);
  announceResult(screen, game, sides);
  if (!game.series.previous) return;
  try {
    screen.say(seriesInWords(seriesAsRecorded(await client.getSeries(game.id), sides)));
  } catch (error) {
    if (!(error instanceof PinfallError)) throw error;
    screen.say(`The series' totals cannot be shown. ${error.message}`, "bad");
  }
}

export function seriesInWords({ players }: Series): string {
  return ["The series so far:", ...players.map(totalsInWords)].join("\n");
}

function showTeams(screen: Screen, teams: readonly RunningTeam[]): void {
  screen.say(`${teams.map(teamInWords).join("\n")}\n`);
}

function teamInWords({
  name,
  lines,
  scratch,
  handicap,
  withHandicap,
  forfeit,
  provisional,
}: RunningTeam): string {
  if (lines.length === 0) return `${name}: not bowling tonight`;
  const kind = provisional ? "provisional handicap" : "handicap";
  const pins = handicap > 0 ? `${scratch} + ${handicap} ${kind} = ${withHandicap}` : scratch;
  return `${name}: ${pins}${forfeit ? ", forfeit" : ""} (${lines.map(lineInWords).join(", ")})`;
}

function lineInWords({ name, vacant, blind, total, teamTotal, provisional }: RunningLine): string {
  if (vacant) return `vacancy ${total}`;
  const counts = blind ? `blind ${total}` : teamTotal !== undefined && `counts ${teamTotal}`;
  return [name, counts, provisional && "with no average yet"].filter(Boolean).join(" ");
}

function totalsInWords({ name, scores, total, totalWithHandicap }: SeriesPlayer): string {
  const sum = scores.length > 1 ? `${scores.map((score) => score.total).join(" + ")} = ${total}` : total;
  return `  ${name}: ${sum}${totalWithHandicap === total ? "" : `, or ${totalWithHandicap} with handicap`}`;
}

export async function showHistory(client: PinfallClient, screen: Screen, id: string): Promise<void> {
  for await (const event of everyItem((cursor) => client.listEvents(id, { cursor }))) {
    // A newer server may send a type of event that this release does not know. The type's name is printed then.
    const words = DESCRIPTIONS[event.type]?.(event) ?? event.type;
    screen.say(`${event.version}. ${words}${event.undone ? " (undone)" : ""}`);
  }
}
