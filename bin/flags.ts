// The flags that commands share, and the checks on their values.

import { InvalidArgumentError, Option } from "commander";
import { SCORING_NAMES } from "../domain/bowling/scoring.ts";
import { MAX_PLAYERS } from "../domain/names.ts";

export function urlFlag(): Option {
  return new Option("--url <url>", "use this deployment, and not an embedded service").argParser((text) => {
    if (/^https?:\/\//i.test(text.trim()) && URL.canParse(text.trim()))
      return text.trim().replace(/(\/v1)?\/*$/, "");
    throw new InvalidArgumentError("It must start with http:// or https://.");
  });
}

export function maxPlayersFlag(): Option {
  return new Option("--max-players <n>", `allow up to ${MAX_PLAYERS} players`).default(5).argParser((text) => {
    if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= MAX_PLAYERS) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from 1 to ${MAX_PLAYERS}.`);
  });
}

export function seedFlag(): Option {
  return new Option("--seed <n>", "bowl the same balls as any other game with this seed")
    .conflicts("manual")
    .argParser((text) => {
      if (/^-?\d+$/.test(text)) return BigInt(text).toString();
      throw new InvalidArgumentError("It must be a whole number.");
    });
}

export function resumeFlag(): Option {
  return new Option("--resume", "go on with the game that was left");
}

export function scoringFlag(): Option {
  return new Option("--scoring <system>", "the scoring system").choices(SCORING_NAMES);
}
