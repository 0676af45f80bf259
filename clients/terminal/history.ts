// Prints a game's history.

import { writeFrame } from "../../domain/bowling/notation.ts";
import { everyItem, type GameEvent, type PinfallClient } from "../client/index.ts";
import type { Screen } from "./terminal.ts";

const DESCRIPTIONS: Readonly<Record<GameEvent["type"], (event: GameEvent) => string>> = {
  bowls: ({ bowls = [] }) =>
    bowls.map((ball) => `Player ${ball.player}, frame ${ball.frame}: ${writeFrame([ball])}`).join("; "),
  correction: ({ player, frame, replaced = [], balls = [] }) =>
    `Player ${player}, frame ${frame}: ${writeFrame(replaced)} became ${writeFrame(balls) || "empty"}`,
  "take-back": ({ player, frame, replaced = [] }) =>
    `Player ${player}, frame ${frame}: ${writeFrame(replaced)} taken back`,
  undo: ({ undoes }) => `Undid ${undoes}`,
  "player-added": ({ name, player }) => `${name} joined as player ${player}`,
  "player-changed": ({ player, name, handicap, withdrawn, total }) => {
    const changes = Object.entries({ name, handicap, withdrawn, total }).filter(
      ([, value]) => value !== undefined,
    );
    return `Player ${player}: ${changes.map(([field, value]) => `${field} ${value}`).join(", ")}`;
  },
  lineups: () => "The league's lineups changed, and players may have other numbers from here on",
  "regular-changed": ({ player }) => `Player ${player}: made a regular, or a guest`,
  "account-changed": ({ player }) => `Player ${player}: claimed by an account, or released`,
  "game-changed": ({ maxGames }) =>
    maxGames ? `The series was limited to ${maxGames}` : "The game's details changed",
  end: ({ players = [] }) =>
    `The game was ended, withdrawing ${players.map((number) => `player ${number}`).join(", ")}`,
  next: () => "The next game began",
};

export async function showHistory(client: PinfallClient, screen: Screen, id: string): Promise<void> {
  for await (const event of everyItem((cursor) => client.listEvents(id, { cursor }))) {
    // A newer server may have kinds of event that this release has no words for.
    const words = DESCRIPTIONS[event.type]?.(event) ?? event.type;
    screen.say(`${event.version}. ${words}${event.undone ? " (undone)" : ""}`);
  }
}
