// The fields of a league's rules: a few usual ways to play, and every rule folded away under them.

import { MAX_GAMES_A_NIGHT, MAX_TEAM_SIZE } from "../../../../domain/league/league.ts";
import { Choice, Field } from "../../shared/controls/form.tsx";
import { changesBetween } from "./office.ts";
import { PRESETS, playInWords, type TypedRules } from "./typed-rules.ts";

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

export function RulesFields({ typed, onChange }: RulesProps) {
  const number = (rule: keyof TypedRules, label: string, limits?: Limits) => (
    <Field
      key={rule}
      label={label}
      type="number"
      min={0}
      max={300}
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
              max: 300 * MAX_TEAM_SIZE,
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
          <small class="quiet">{playInWords({ ...typed, ...preset.rules })}</small>
        </label>
      ))}
    </fieldset>
  );
}
