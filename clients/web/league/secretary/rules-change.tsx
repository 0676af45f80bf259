// A league's rules under Settings: what they are, what they were in earlier weeks, and the form that changes them.

import { useMemo } from "preact/hooks";
import { scoringOf } from "../../../../domain/bowling/scoring.ts";
import { effectsOfChange } from "../../../../domain/league/effects.ts";
import { rulesIn } from "../../../../domain/league/past.ts";
import { decideLeagueChange } from "../../../../domain/league/roster.ts";
import type { ScoresOf } from "../../../../domain/league/season.ts";
import type { League, PinfallError } from "../../../client/index.ts";
import { counted } from "../../../words.ts";
import { Pending, useQuery } from "../../shared/cache.tsx";
import { DialogButton } from "../../shared/controls/dialog.tsx";
import { Form } from "../../shared/controls/form.tsx";
import { teamName } from "../names.ts";
import { seasonScoresOf, seasonScoresQuery } from "../score-entry/season-scores.ts";
import { useEdit } from "./editing.ts";
import { changesBetween, isSame } from "./form-values.ts";
import { FromWeek, useFromWeek, useNextWeek, weeksInWords } from "./from-week.tsx";
import { useOpenedLeague } from "./opened-league.ts";
import { RulesFields, ruleInWords, rulesInWords, rulesOf, type TypedRules, typedRulesOf } from "./rules.tsx";

const BOWLED_AHEAD =
  "That would change points of a match that was bowled ahead. Choose the week that it starts in.";

/** A run of weeks that had other rules than the latest. */
interface EarlierRules {
  readonly first: number;
  readonly last: number;
  readonly typed: TypedRules;
}

export function Rules() {
  const { league } = useOpenedLeague();
  const { teamSize, games } = league.rules;
  const typed = typedRulesOf(league.rules);
  const earlier = earlierRulesOf(league);
  return (
    <section class="card">
      <h2>Rules{earlier.length > 0 && <small class="quiet"> from week {firstWeekOfLatest(league)}</small>}</h2>
      <p>
        Teams of {teamSize} bowl {counted(games, scoringOf(league.rules).words.game)}
        {league.rules.scoring && ` of ${scoringOf(league.rules).title.toLowerCase()}`} a night.{" "}
        {rulesInWords(typed)}
        {typed.perNight && ` Dues are ${typed.perNight} a night.`}
      </p>
      {earlier.map(({ first, last, typed: then }) => (
        <p key={first} class="quiet earlier-rules">
          <b>Other rules in {weeksInWords(first, last)}.</b> {differencesInWords(typed, then)}
        </p>
      ))}
      <DialogButton text="Change the rules">{(close) => <RulesForm onDone={close} />}</DialogButton>
    </section>
  );
}

function earlierRulesOf(league: League): EarlierRules[] {
  const runs: EarlierRules[] = [];
  for (let week = 1; week <= (league.schedule.at(-1)?.number ?? 0); week++) {
    const rules = rulesIn(league, week);
    if (!isSame(rules, rulesIn(league, week + 1)))
      runs.push({ first: (runs.at(-1)?.last ?? 0) + 1, last: week, typed: typedRulesOf(rules) });
  }
  return runs;
}

function firstWeekOfLatest(league: League): number {
  return (earlierRulesOf(league).at(-1)?.last ?? 0) + 1;
}

function differencesInWords(latest: TypedRules, then: TypedRules): string {
  const rules = Object.keys(changesBetween(latest, then)) as (keyof TypedRules)[];
  return rules.map((rule) => `${ruleInWords(rule, then)}.`).join(" ") || "The same as now.";
}

function RulesForm({ onDone }: { onDone: () => void }) {
  const { client, league, ticket } = useOpenedLeague();
  // The form shows the latest rules, which must not be brought forward by a change to some other rule.
  const latestFrom = firstWeekOfLatest(league);
  const when = useFromWeek(latestFrom);
  const { fromWeek } = when;
  const reachesBack = useNextWeek() > (fromWeek ?? Infinity);
  const scores = useQuery(reachesBack ? seasonScoresQuery(league.id) : undefined);
  const season = useMemo(() => scores.answer && seasonScoresOf(scores.answer), [scores.answer]);
  const edit = useEdit({ valuesIn: ({ rules }) => typedRulesOf(rules), inWords: ruleInWords });
  const askForWeek = (failure: PinfallError) => {
    if (failure.code !== "has-scores" || fromWeek) throw failure;
    when.choose(1);
    throw new Error(BOWLED_AHEAD);
  };
  const save = () =>
    edit.save(async ({ league: latest, values, options }) => {
      if (reachesBack && !scores.answer)
        throw new Error("First see what this changes in the weeks that were bowled.");
      if (reachesBack && !isSame(latest.rules, league.rules))
        throw new Error(
          "Somebody else has just changed other rules. See what yours would change now, and save again.",
        );
      return client.leagues
        .change(ticket, { rules: rulesOf(values, league.rules.scoring), fromWeek }, options)
        .catch(askForWeek);
    });
  return (
    <Form action="Save rules" onSubmit={() => save().then(onDone)}>
      <RulesFields typed={edit.values} onChange={edit.change} />
      <FromWeek when={when} />
      {(fromWeek ?? Infinity) < latestFrom && (
        <p>All the rules above then apply, in place of those that the weeks before week {latestFrom} have.</p>
      )}
      {reachesBack && <Pending on={scores} />}
      {reachesBack && season && (
        <WhatChanges typed={edit.values} fromWeek={fromWeek} scoresOf={season.scoresOf} />
      )}
    </Form>
  );
}

interface WhatChangesProps {
  readonly typed: TypedRules;
  readonly fromWeek?: number;
  readonly scoresOf: ScoresOf;
}

function WhatChanges({ typed, fromWeek, scoresOf }: WhatChangesProps) {
  const { league } = useOpenedLeague();
  const effects = useMemo(() => {
    const after = decideLeagueChange(league, { rules: rulesOf(typed, league.rules.scoring), fromWeek });
    return after.ok ? effectsOfChange(league, after.value, scoresOf) : undefined;
  }, [league, JSON.stringify(typed), fromWeek, scoresOf]);
  if (!effects) return null;
  const { points, places, ratings } = effects;
  const rerated = new Set(ratings.flatMap(({ member, week }) => (week ? member : []))).size;
  const moves = [
    ...places.flatMap(({ team, before, after }) =>
      before.place === after.place ? [] : `${teamName(league, team)}: place ${before.place} → ${after.place}`,
    ),
    ...points.map(
      ({ week, team, before, after }) =>
        `Week ${week}, ${teamName(league, team)}: ${before} → ${counted(after, "point")}`,
    ),
  ];
  return (
    <section class="stack rule-effects" aria-label="What this changes">
      <b role="status">
        {points.length > 0 ? `This changes ${counted(points.length, "result")}:` : "No points change."}
      </b>
      {moves.length > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: A keyboard must be able to scroll a long list.
        <ul tabIndex={0}>
          {moves.map((move) => (
            <li key={move}>{move}</li>
          ))}
        </ul>
      )}
      {rerated > 0 && <p>Averages or handicaps in those weeks change for {counted(rerated, "bowler")}.</p>}
    </section>
  );
}
