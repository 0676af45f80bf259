// A league's rules in a form: as the text of its fields, as a sentence, and the fields themselves.

import { PERFECT_GAME } from "../../../../domain/bowling/total-only.ts";
import { MAX_GAMES_A_NIGHT, MAX_TEAM_SIZE, withDefaults } from "../../../../domain/league/league.ts";
import type { League, NewRules } from "../../../client/index.ts";
import { counted } from "../../../words.ts";
import { Choice, Field } from "../../shared/controls/form.tsx";
import { changesBetween } from "./form-values.ts";

/** The rules as the form's fields hold them: flat, and all as text. */
type TypedRules = Readonly<Record<keyof typeof DEFAULT_RULES, string>>;

interface Preset {
  readonly name: string;
  readonly rules: Partial<TypedRules>;
}

const NINETY_OF_220 = { by: "bowler", percent: "90", basis: "220" };
const A_POINT_EACH = { teamGame: "1", teamSeries: "1", bowlerGame: "0", bowlerSeries: "0" };

const USUAL = withDefaults({ teamSize: 4, games: 3, enteringAverageGames: 9 });

export const DEFAULT_RULES = {
  teamSize: String(USUAL.teamSize),
  games: String(USUAL.games),
  ...NINETY_OF_220,
  max: "",
  ...A_POINT_EACH,
  enteringAverageGames: String(USUAL.enteringAverageGames),
  blindPenalty: String(USUAL.blindPenalty),
  unknownAverage: String(USUAL.unknownAverage),
  vacancy: String(USUAL.vacancy),
  legalLineup: String(USUAL.legalLineup),
  earnWithin: "",
  tieBreak: String(USUAL.tieBreak),
};

const PRESETS: readonly Preset[] = [
  { name: "Handicap", rules: { ...NINETY_OF_220, ...A_POINT_EACH } },
  { name: "Handicap, two points a game", rules: { ...NINETY_OF_220, ...A_POINT_EACH, teamGame: "2" } },
  {
    name: "Handicap, head to head",
    rules: { ...NINETY_OF_220, teamGame: "2", teamSeries: "2", bowlerGame: "1", bowlerSeries: "1" },
  },
  { name: "Scratch", rules: { by: "scratch", ...A_POINT_EACH } },
];

const METHODS = [
  ["bowler", "For each bowler"],
  ["difference", "For the weaker team"],
  ["scratch", "None (scratch)"],
] as const;

const TIE_BREAKS = [
  ["handicap-pins", "Pins with handicap"],
  ["scratch-pins", "Scratch pins"],
] as const;

const POINTS = { max: 100, step: 0.01 };

export function typedRulesOf({ handicap, points, ...others }: League["rules"]): TypedRules {
  const rules = { ...others, ...points, ...handicap, by: handicap ? (handicap.by ?? "bowler") : "scratch" };
  const typed = Object.entries(rules).map(([rule, value]) => [rule, String(value)]);
  return { ...DEFAULT_RULES, ...Object.fromEntries(typed) };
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
export function rulesInWords(typed: TypedRules): string {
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

interface Limits {
  readonly min?: number;
  readonly max?: number;
  readonly step?: number;
  readonly required?: boolean;
  readonly placeholder?: string;
}

interface RulesProps {
  readonly typed: TypedRules;
  readonly onChange: (typed: TypedRules) => void;
}

/** A few usual ways to play, with every rule folded away under them. */
export function RulesFields({ typed, onChange }: RulesProps) {
  const number = (rule: keyof TypedRules, label: string, limits?: Limits) => (
    <Field
      key={rule}
      label={label}
      type="number"
      min={0}
      max={PERFECT_GAME}
      required
      {...limits}
      value={typed[rule]}
      onInput={(event) => onChange({ ...typed, [rule]: event.currentTarget.value })}
    />
  );
  const choice = (rule: keyof TypedRules, label: string, options: typeof METHODS | typeof TIE_BREAKS) => (
    <Choice
      label={label}
      name={rule}
      options={options}
      value={typed[rule]}
      onChoose={(value) => onChange({ ...typed, [rule]: value })}
    />
  );
  return (
    <>
      <div class="fields">
        {number("teamSize", "Bowlers on a team", { min: 1, max: MAX_TEAM_SIZE })}
        {number("games", "Games a night", { min: 1, max: MAX_GAMES_A_NIGHT })}
      </div>
      <Presets typed={typed} onChange={onChange} />
      <details class="all-rules">
        <summary>All the rules</summary>
        <h2>Handicap</h2>
        <div class="fields">
          {choice("by", "Handicap", METHODS)}
          {typed.by !== "scratch" && number("percent", "Percent", POINTS)}
          {typed.by === "bowler" && number("basis", "Basis")}
          {typed.by !== "scratch" &&
            number("max", "Highest handicap", {
              max: PERFECT_GAME * MAX_TEAM_SIZE,
              required: false,
              placeholder: "No limit",
            })}
        </div>
        <h2>Points</h2>
        <div class="fields">
          {number("teamGame", "Team's game", POINTS)}
          {number("teamSeries", "Team's series", POINTS)}
          {number("bowlerGame", "Bowler's game", POINTS)}
          {number("bowlerSeries", "Bowler's series", POINTS)}
          {choice("tieBreak", "Ties in the standings go by", TIE_BREAKS)}
        </div>
        <h2>Averages</h2>
        <div class="fields">
          {number("enteringAverageGames", "Games until an entering average gives way", { max: 1000 })}
          {number("unknownAverage", "Average of a bowler who has none")}
        </div>
        <h2>Absences</h2>
        <div class="fields">
          {number("blindPenalty", "Pins off a blind's average")}
          {number("vacancy", "A vacancy's score")}
          {number("legalLineup", "Bowlers needed, or the game is forfeit", { max: Number(typed.teamSize) })}
          {number("earnWithin", "Against a bye or forfeit, pins allowed under average", {
            required: false,
            placeholder: "Always wins",
          })}
        </div>
      </details>
    </>
  );
}

function Presets({ typed, onChange }: RulesProps) {
  const chosen = PRESETS.find(
    ({ rules }) => Object.keys(changesBetween<Partial<TypedRules>>(typed, rules)).length === 0,
  );
  const presets = chosen ? PRESETS : [...PRESETS, { name: "Your own rules", rules: {} }];
  return (
    <fieldset class="presets">
      <legend>How is it played?</legend>
      {presets.map((preset) => (
        <label key={preset.name}>
          <input
            type="radio"
            name="preset"
            checked={preset === (chosen ?? presets.at(-1))}
            onChange={() => onChange({ ...typed, ...preset.rules })}
          />
          <b>{preset.name}</b>
          <small class="quiet">{rulesInWords({ ...typed, ...preset.rules })}</small>
        </label>
      ))}
    </fieldset>
  );
}
