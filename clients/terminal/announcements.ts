// What is shown of a game, and what is said of a ball and of the end.

import { textScoresheet } from "../../domain/bowling/scoresheet.ts";
import type { SeriesPlayer } from "../../domain/bowling/series.ts";
import { type RunningTeam, runningTotals } from "../../domain/league/fixture.ts";
import { type Game, type PinfallClient, PinfallError } from "../client/index.ts";
import { teamResultInWords } from "../words.ts";
import type { Screen } from "./terminal.ts";

interface Finish {
  readonly winners: readonly number[];
  readonly players: readonly { readonly number: number; readonly name: string }[];
}

export function showSheet<Shown extends Game>(screen: Screen, game: Shown): Shown {
  if (game.series.previous) screen.say(`Game ${game.series.number}`);
  screen.say(textScoresheet(game.players));
  if (game.league) screen.say(`${runningTotals(game.league, game).map(teamInWords).join("\n")}\n`);
  return game;
}

export function announceBall(screen: Screen, { last }: Game): void {
  if (!last) return;
  const knocked = `You knocked down ${last.pins} ${last.pins === 1 ? "pin" : "pins"}.`;
  if (last.mark === "X") screen.say(`Strike! ${knocked}`, "good");
  else if (last.mark === "/") screen.say(`Spare! ${knocked}`, "good");
  else if (last.mark === "F") screen.say("Foul! That ball counts 0 pins.", "bad");
  else screen.say(last.pins === 0 ? "Awe, you got a gutter ball, 0 pins." : knocked);
}

export function announceWinners(screen: Screen, { winners, players }: Finish, score: string): void {
  const names = players.filter(({ number }) => winners.includes(number)).map(({ name }) => name);
  if (names.length === 0) screen.say("The game is over, with nobody left to win it.");
  else if (names.length === 1) screen.say(`${names[0]} wins with ${score}!`, "good");
  else screen.say(`It's a tie! ${new Intl.ListFormat("en-GB").format(names)} win with ${score}.`, "good");
}

/** The winners of a game of bowling, and from a series' second game on, its totals. */
export async function announceFinish(client: PinfallClient, screen: Screen, game: Game): Promise<void> {
  const winner = game.players.find(({ number }) => game.winners.includes(number));
  if (game.league) screen.say(`${teamResultInWords(game)}.`, "good");
  else announceWinners(screen, game, String(winner?.totalWithHandicap));
  if (!game.series.previous) return;
  try {
    const { players } = await client.getSeries(game.id);
    screen.say(["The series so far:", ...players.map(totalsInWords)].join("\n"));
  } catch (error) {
    if (!(error instanceof PinfallError)) throw error;
    screen.say(`The series' totals cannot be shown. ${error.message}`, "bad");
  }
}

function teamInWords({ name, lines, scratch, handicap, withHandicap, forfeit }: RunningTeam): string {
  if (lines.length === 0) return `${name}: not bowling tonight`;
  const pins = handicap > 0 ? `${scratch} + ${handicap} handicap = ${withHandicap}` : scratch;
  const places = lines.map((line) =>
    line.vacant ? `vacancy ${line.total}` : `${line.name}${line.blind ? ` blind ${line.total}` : ""}`,
  );
  return `${name}: ${pins}${forfeit ? ", forfeit" : ""} (${places.join(", ")})`;
}

function totalsInWords({ name, scores, total, totalWithHandicap }: SeriesPlayer): string {
  const sum = scores.length > 1 ? `${scores.map((score) => score.total).join(" + ")} = ${total}` : total;
  return `  ${name}: ${sum}${totalWithHandicap === total ? "" : `, or ${totalWithHandicap} with handicap`}`;
}
