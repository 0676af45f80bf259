// A league's rules in a form: as the text of its fields, as a sentence, and the fields themselves.

import {
  isSameVariant,
  SCORINGS,
  type Scoring,
  type ScoringName,
  unlessTraditional,
} from "../../../../domain/bowling/scoring.ts";
import { MAX_GAMES_A_NIGHT, MAX_TEAM_SIZE, MAX_WEEKS, withDefaults } from "../../../../domain/league/league.ts";
import type { League, NewRules } from "../../../client/index.ts";
import { counted } from "../../../words.ts";
import { Choice, Field } from "../../shared/controls/form.tsx";
import { ScoringChoice } from "../../shared/creation-fields.tsx";
import { changesBetween, numberOf, textOf } from "./form-values.ts";

/** The rules as the form's fields hold them: flat, and all as text. */
export type TypedRules = Readonly<Record<keyof typeof DEFAULT_RULES, string>>;

interface Preset {
  readonly name: string;
  readonly rules: Partial<TypedRules>;
}

const A_POINT_EACH = { teamGame: "1", teamSeries: "1", bowlerGame: "0", bowlerSeries: "0" };

const USUAL = withDefaults({ teamSize: 4, games: 3, enteringAverageGames: 9 });

export const DEFAULT_RULES = {
  teamSize: String(USUAL.teamSize),
  games: String(USUAL.games),
  scoring: "traditional",
  ...usualHandicapIn(SCORINGS.traditional),
  max: "",
  ...A_POINT_EACH,
  enteringAverageGames: String(USUAL.enteringAverageGames),
  blindPenalty: String(USUAL.blindPenalty),
  unknownAverage: String(USUAL.unknownAverage),
  vacancy: String(USUAL.vacancy),
  legalLineup: String(USUAL.legalLineup),
  earnWithin: "",
  tieBreak: String(USUAL.tieBreak),
  rounding: "down",
  blindBy: "pins",
  blindPercent: "",
  blindScore: "",
  blindHandicap: "",
  blindFreeNights: "",
  blindAgainstBlind: "pins",
  newcomerGames: "",
  newcomerScore: "",
  newcomerHandicap: "",
  perNight: "",
  lineage: "",
};

function usualHandicapIn({ league }: Scoring) {
  return { by: "bowler", percent: "90", basis: String(league.basis) };
}

function presetsFor(scoring: Scoring): Preset[] {
  const handicap = usualHandicapIn(scoring);
  return [
    { name: "Handicap", rules: { ...handicap, ...A_POINT_EACH } },
    { name: "Handicap, two points a game", rules: { ...handicap, ...A_POINT_EACH, teamGame: "2" } },
    {
      name: "Handicap, head to head",
      rules: { ...handicap, teamGame: "2", teamSeries: "2", bowlerGame: "1", bowlerSeries: "1" },
    },
    { name: "Scratch", rules: { by: "scratch", ...A_POINT_EACH } },
  ];
}

export function scoringIn({ scoring }: TypedRules): ScoringName {
  return scoring as ScoringName;
}

/** Returns the rules in another game, with its own basis and vacancy. Those of ten-pin would not fit candlepin's scores. */
export function withScoring(typed: TypedRules, scoring: ScoringName): TypedRules {
  if (isSameVariant(scoring, scoringIn(typed))) return { ...typed, scoring };
  const { basis, vacancy } = SCORINGS[scoring].league;
  return { ...typed, scoring, basis: String(basis), vacancy: String(vacancy), unknownAverage: String(vacancy) };
}

const LABELS: TypedRules = {
  scoring: "Game",
  teamSize: "Bowlers on a team",
  games: "Games a night",
  by: "Handicap",
  percent: "Percent",
  basis: "Basis",
  max: "Highest handicap",
  teamGame: "Team's game",
  teamSeries: "Team's series",
  bowlerGame: "Bowler's game",
  bowlerSeries: "Bowler's series",
  enteringAverageGames: "Games until an entering average gives way",
  blindPenalty: "Pins off a blind's average",
  unknownAverage: "Average of a bowler who has none",
  vacancy: "A vacancy's score",
  legalLineup: "Bowlers needed, or the game is forfeit",
  earnWithin: "Against a bye or forfeit, pins allowed under average",
  tieBreak: "Ties in the standings go by",
  rounding: "Averages and handicaps round",
  blindBy: "A blind scores",
  blindPercent: "Percent off a blind's average",
  blindScore: "Every blind's score",
  blindHandicap: "Every blind's handicap",
  blindFreeNights: "First nights as a blind with no penalty",
  blindAgainstBlind: "Between two blinds, the points go by",
  newcomerGames: "Games as a newcomer",
  newcomerScore: "A newcomer's score",
  newcomerHandicap: "A newcomer's handicap",
  perNight: "Dues a night, for each bowler",
  lineage: "Of which lineage",
};

/** The rules that are chosen from a list, with the words for each choice. */
const CHOICES: Partial<Record<keyof TypedRules, Readonly<Record<string, string>>>> = {
  scoring: Object.fromEntries(Object.entries(SCORINGS).map(([name, { title }]) => [name, title])),
  by: { bowler: "For each bowler", difference: "For the weaker team", scratch: "None (scratch)" },
  tieBreak: { "handicap-pins": "Pins with handicap", "scratch-pins": "Scratch pins" },
  rounding: { down: "Down", nearest: "To the nearest pin" },
  blindBy: { pins: "Average less pins", percent: "Average less a percent", score: "A fixed score" },
  blindAgainstBlind: { pins: "Their own pins", team: "Their teams' game" },
};

const POINTS = { max: 100, step: 0.01 };
const MONEY = { max: 10_000, step: 0.01, required: false, placeholder: "None" };

export function typedRulesOf({ handicap, points, newcomer, dues, ...others }: League["rules"]): TypedRules {
  const blindBy = others.blindPercent === undefined ? "pins" : "percent";
  const rules = { ...others, ...points, ...handicap, by: handicap ? (handicap.by ?? "bowler") : "scratch" };
  const typed = Object.entries(rules).flatMap(([rule, value]) =>
    value === undefined ? [] : [[rule, String(value)]],
  );
  return {
    ...withScoring(DEFAULT_RULES, others.scoring ?? "traditional"),
    ...Object.fromEntries(typed),
    blindBy: others.blindScore === undefined ? blindBy : "score",
    newcomerGames: textOf(newcomer?.games),
    newcomerScore: textOf(newcomer?.score),
    newcomerHandicap: textOf(newcomer?.handicap),
    perNight: moneyOf(dues?.perNight),
    lineage: moneyOf(dues?.lineage),
  };
}

function moneyOf(cents?: number): string {
  return cents === undefined ? "" : (cents / 100).toFixed(2);
}

/** `otherwise` is the scoring that the service gives rules which name none. Traditional is named only if it must be. */
export function rulesOf(typed: TypedRules, otherwise?: ScoringName): NewRules {
  const number = (rule: keyof TypedRules) => numberOf(typed[rule]);
  const method = typed.by === "difference" ? ({ by: "difference" } as const) : { basis: number("basis") };
  return {
    ...(otherwise && otherwise !== "traditional"
      ? { scoring: scoringIn(typed) }
      : unlessTraditional(scoringIn(typed))),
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
    ...rarerRulesOf(typed),
  };
}

function rarerRulesOf(typed: TypedRules): Partial<NewRules> {
  const number = (rule: keyof TypedRules) => numberOf(typed[rule]);
  const cents = (rule: keyof TypedRules) => Math.round(Number(typed[rule]) * 100);
  const games = number("newcomerGames");
  return {
    rounding: typed.rounding === "nearest" ? "nearest" : undefined,
    blindPercent: typed.blindBy === "percent" ? number("blindPercent") : undefined,
    blindScore: typed.blindBy === "score" ? number("blindScore") : undefined,
    blindHandicap: number("blindHandicap"),
    blindFreeNights: number("blindFreeNights"),
    blindAgainstBlind: typed.blindAgainstBlind === "team" ? "team" : undefined,
    newcomer: games
      ? { games, score: Number(typed.newcomerScore), handicap: number("newcomerHandicap") }
      : undefined,
    dues: typed.perNight
      ? { perNight: cents("perNight"), lineage: typed.lineage ? cents("lineage") : undefined }
      : undefined,
  };
}

/** Such as "Percent: 80". */
export function ruleInWords(rule: keyof TypedRules, typed: TypedRules): string {
  return `${LABELS[rule]}: ${CHOICES[rule]?.[typed[rule]] ?? (typed[rule] || "none")}`;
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

/** Returns the functions that draw the field of one rule. */
function fieldsFor({ typed, onChange }: RulesProps) {
  const number = (rule: keyof TypedRules, limits?: Limits) => (
    <Field
      key={rule}
      label={LABELS[rule]}
      type="number"
      min={0}
      max={SCORINGS[scoringIn(typed)].perfectGame}
      required
      {...limits}
      value={typed[rule]}
      onInput={(event) => onChange({ ...typed, [rule]: event.currentTarget.value })}
    />
  );
  const choice = (rule: keyof TypedRules) => (
    <Choice
      label={LABELS[rule]}
      name={rule}
      options={Object.entries(CHOICES[rule] ?? {})}
      value={typed[rule]}
      onChoose={(value) => onChange({ ...typed, [rule]: value })}
    />
  );
  return { number, choice };
}

/** A few usual ways to play, with every rule folded away under them. */
export function RulesFields({ typed, onChange }: RulesProps) {
  const { number } = fieldsFor({ typed, onChange });
  return (
    <>
      <ScoringChoice
        label={LABELS.scoring}
        value={scoringIn(typed)}
        onChoose={(scoring) => onChange(withScoring(typed, scoring))}
      />
      <div class="fields">
        {number("teamSize", { min: 1, max: MAX_TEAM_SIZE })}
        {number("games", { min: 1, max: MAX_GAMES_A_NIGHT })}
      </div>
      <Presets typed={typed} onChange={onChange} />
      <div>
        <UsualRules typed={typed} onChange={onChange} />
        <RarerRules typed={typed} onChange={onChange} />
        <details>
          <summary>Dues</summary>
          <div class="fields">
            {number("perNight", MONEY)}
            {typed.perNight && number("lineage", { ...MONEY, max: Number(typed.perNight) })}
          </div>
          <p class="quiet">
            Such as 15 or 12.50. Lineage is the alley's share, and the rest is the prize fund.
          </p>
        </details>
      </div>
    </>
  );
}

function UsualRules({ typed, onChange }: RulesProps) {
  const { number, choice } = fieldsFor({ typed, onChange });
  return (
    <details class="all-rules">
      <summary>All the rules</summary>
      <h2>Handicap</h2>
      <div class="fields">
        {choice("by")}
        {typed.by !== "scratch" && number("percent", POINTS)}
        {typed.by === "bowler" && number("basis")}
        {typed.by !== "scratch" &&
          number("max", {
            max: SCORINGS[scoringIn(typed)].perfectGame * MAX_TEAM_SIZE,
            required: false,
            placeholder: "No limit",
          })}
      </div>
      <h2>Points</h2>
      <div class="fields">
        {number("teamGame", POINTS)}
        {number("teamSeries", POINTS)}
        {number("bowlerGame", POINTS)}
        {number("bowlerSeries", POINTS)}
        {choice("tieBreak")}
      </div>
      <h2>Averages</h2>
      <div class="fields">
        {number("enteringAverageGames", { max: 1000 })}
        {number("unknownAverage")}
      </div>
      <h2>Absences</h2>
      <div class="fields">
        {choice("blindBy")}
        {typed.blindBy === "pins" && number("blindPenalty")}
        {typed.blindBy === "percent" && number("blindPercent", POINTS)}
        {typed.blindBy === "score" && number("blindScore")}
        {number("vacancy")}
        {number("legalLineup", { max: Number(typed.teamSize) })}
        {number("earnWithin", { required: false, placeholder: "Always wins" })}
      </div>
    </details>
  );
}

function RarerRules({ typed, onChange }: RulesProps) {
  const { number, choice } = fieldsFor({ typed, onChange });
  return (
    <details class="all-rules">
      <summary>Rarer by-laws</summary>
      {choice("rounding")}
      <h2>Blinds</h2>
      <div class="fields">
        {number("blindHandicap", { required: false, placeholder: "Their own" })}
        {number("blindFreeNights", { max: MAX_WEEKS, required: false, placeholder: "None" })}
        {choice("blindAgainstBlind")}
      </div>
      <h2>Newcomers</h2>
      <p class="quiet">Until a bowler with no entering average has so many games, the team gets a set score.</p>
      <div class="fields">
        {number("newcomerGames", { min: 1, max: 1000, required: false, placeholder: "No such rule" })}
        {typed.newcomerGames && [
          number("newcomerScore"),
          number("newcomerHandicap", { required: false, placeholder: "As for that average" }),
        ]}
      </div>
    </details>
  );
}

function Presets({ typed, onChange }: RulesProps) {
  const usual = presetsFor(SCORINGS[scoringIn(typed)]);
  const chosen = usual.find(
    ({ rules }) => Object.keys(changesBetween<Partial<TypedRules>>(typed, rules)).length === 0,
  );
  const presets = chosen ? usual : [...usual, { name: "Your own rules", rules: {} }];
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
