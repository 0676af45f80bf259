// A league's rules as a form holds them, and the usual ways to play.

import type { League, NewRules } from "../../../client/index.ts";
import { counted } from "../../../words.ts";

export type TypedRules = Readonly<Record<keyof typeof USUAL_RULES, string>>;

export interface Preset {
  readonly name: string;
  readonly rules: Partial<TypedRules>;
}

const NINETY_OF_220 = { by: "bowler", percent: "90", basis: "220" };
const A_POINT_EACH = { teamGame: "1", teamSeries: "1", bowlerGame: "0", bowlerSeries: "0" };

export const USUAL_RULES = {
  teamSize: "4",
  games: "3",
  ...NINETY_OF_220,
  max: "",
  ...A_POINT_EACH,
  enteringAverageGames: "9",
  blindPenalty: "10",
  unknownAverage: "120",
  vacancy: "120",
  legalLineup: "1",
  earnWithin: "",
  tieBreak: "handicap-pins",
};

export const PRESETS: readonly Preset[] = [
  { name: "Handicap", rules: { ...NINETY_OF_220, ...A_POINT_EACH } },
  { name: "Handicap, two points a game", rules: { ...NINETY_OF_220, ...A_POINT_EACH, teamGame: "2" } },
  {
    name: "Handicap, head to head",
    rules: { ...NINETY_OF_220, teamGame: "2", teamSeries: "2", bowlerGame: "1", bowlerSeries: "1" },
  },
  { name: "Scratch", rules: { by: "scratch", ...A_POINT_EACH } },
];

export function typedRulesOf({ handicap, points, ...others }: League["rules"]): TypedRules {
  const rules = { ...others, ...points, ...handicap, by: handicap ? (handicap.by ?? "bowler") : "scratch" };
  const typed = Object.entries(rules).map(([rule, value]) => [rule, String(value)]);
  return { ...USUAL_RULES, ...Object.fromEntries(typed) };
}

export function rulesOf(typed: TypedRules): NewRules {
  const number = (rule: keyof TypedRules) => (typed[rule] === "" ? undefined : Number(typed[rule]));
  const method = typed.by === "difference" ? ({ by: "difference" } as const) : { basis: number("basis") };
  return {
    teamSize: Number(typed.teamSize),
    games: Number(typed.games),
    handicap:
      typed.by === "scratch" ? undefined : { ...method, percent: Number(typed.percent), max: number("max") },
    enteringAverageGames: number("enteringAverageGames"),
    blindPenalty: number("blindPenalty"),
    unknownAverage: number("unknownAverage"),
    vacancy: number("vacancy"),
    legalLineup: number("legalLineup"),
    earnWithin: number("earnWithin"),
    points: {
      teamGame: number("teamGame"),
      teamSeries: number("teamSeries"),
      bowlerGame: number("bowlerGame"),
      bowlerSeries: number("bowlerSeries"),
    },
    tieBreak: typed.tieBreak === "scratch-pins" ? "scratch-pins" : "handicap-pins",
  };
}

/** Such as "90% of 220. A team wins 1 point a game and 1 for the series." */
export function playInWords(typed: TypedRules): string {
  const { by, percent, basis, max, teamGame, teamSeries, bowlerGame, bowlerSeries } = typed;
  const handicap = `${percent}% of ${by === "difference" ? "the teams' difference" : basis}${max && `, up to ${max}`}`;
  const stakes = (game: string, series: string) =>
    `${counted(Number(game), "point")} a game and ${series} for the series`;
  const bowlers = Number(bowlerGame) + Number(bowlerSeries) > 0;
  return [
    by === "scratch" ? "No handicap." : `${handicap}.`,
    `A team wins ${stakes(teamGame, teamSeries)}.`,
    bowlers ? `Each bowler plays their opposite for ${stakes(bowlerGame, bowlerSeries)}.` : "",
  ]
    .join(" ")
    .trim();
}
