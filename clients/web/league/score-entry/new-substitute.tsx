// Adds a substitute during a night, after asking about any member who already has that name.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { membersIn, weekLeft } from "../../../../domain/league/past.ts";
import { type League, type LeagueTicket, type Member, PinfallError } from "../../../client/index.ts";
import { firstNameFirst, isSimilarName } from "../../../files/similar-names.ts";
import { useCache } from "../../shared/cache.tsx";
import { Button } from "../../shared/controls/button.tsx";
import { enterMovesOn, Field, Form, numberIn, type Submission, textIn } from "../../shared/controls/form.tsx";
import { ScoreField } from "../../shared/controls/score-field.tsx";
import { useDevice } from "../../shared/device.ts";
import { leagueQuery } from "../../shared/queries.ts";
import { teamName } from "../names.ts";

export interface NewSubstituteProps {
  readonly league: League;
  readonly ticket: LeagueTicket;
  /** The week that is being bowled or entered. The substitute is in the league from then. */
  readonly week: number;
  /** Gets the new member's number, or that of the namesake whom the user meant. */
  readonly onChosen: (member: number) => void;
}

interface Substitute {
  readonly name: string;
  readonly enteringAverage?: number;
}

interface Adding {
  /** Adds the substitute, unless the league has a namesake. Then `question` is set instead. */
  readonly add: (substitute: Substitute, submission: Submission) => Promise<void>;
  /** Show this in place of the form. */
  readonly question?: ComponentChildren;
}

export function NewSubstitute(props: NewSubstituteProps) {
  const { add, question } = useNewSubstitute(props);
  const submit = (fields: FormData, submission: Submission) =>
    add({ name: textIn(fields, "name"), enteringAverage: numberIn(fields, "average") }, submission);
  if (question) return <>{question}</>;
  return (
    <Form action="Add substitute" onSubmit={submit}>
      <fieldset class="stack" onKeyDown={enterMovesOn}>
        <Field label="Name" name="name" autocapitalize="words" required />
        <EnteringAverageField league={props.league} />
      </fieldset>
    </Form>
  );
}

export function EnteringAverageField({ league }: { league: League }) {
  return <ScoreField of={league.rules} label="Entering average, if they have one" name="average" />;
}

export function useNewSubstitute({ league, ticket, week, onChosen }: NewSubstituteProps): Adding {
  const { leagues } = useDevice().client;
  const cache = useCache();
  const [doubted, setDoubted] = useState<Substitute>();
  // The request names the roster that was searched. If another desk has added the same substitute meanwhile, it is
  // refused, and the new roster is searched.
  const add = async (
    roster: League,
    substitute: Substitute,
    submission: Submission,
    shown = 0,
  ): Promise<void> => {
    if (namesakesOf(roster, substitute).length > shown) return setDoubted(substitute);
    const { version } = roster;
    const options = { ...submission.keyed([substitute, version]), version };
    const answer = await leagues.addMember(ticket, { ...substitute, fromWeek: week }, options).catch(ifStale);
    const latest = "stale" in answer ? answer.stale : answer;
    cache.put(leagueQuery(league.id), latest);
    if ("stale" in answer) return add(latest, substitute, submission, shown);
    // The answer to a retry may end with members whom another desk has added since.
    onChosen((namesakesOf(latest, substitute).at(-1) ?? latest.members.at(-1))?.number ?? 0);
  };
  const namesakes = doubted ? namesakesOf(league, doubted) : [];
  const question = doubted && (
    <div class="stack same-bowler">
      <p role="alert">
        The league already has somebody called <bdi>{doubted.name}</bdi>. Is this the same bowler?
      </p>
      {namesakes.map(({ number, name }) => (
        <Button key={number} kind="button primary" onPress={() => onChosen(number)}>
          Yes, put in {name} <small>{standingInWords(league, number, week)}</small>
        </Button>
      ))}
      <Form
        action={`No, add another ${doubted.name}`}
        onSubmit={(_, submission) => add(league, doubted, submission, namesakes.length)}
      />
    </div>
  );
  return { add: (substitute, submission) => add(league, substitute, submission), question };
}

/** What a member is to the league in `week`: "Turkeys", "Substitute" or "Left after week 3". */
function standingInWords(league: League, number: number, week: number): string {
  const present = membersIn(league, week).find((member) => member.number === number);
  if (present) return present.team ? teamName(league, present.team) : "Substitute";
  const member = league.members.find((each) => each.number === number);
  const left = member && weekLeft(member);
  return left && left > 1 && left <= week ? `Left after week ${left - 1}` : `Not in the league in week ${week}`;
}

function namesakesOf({ members }: League, { name }: Substitute): Member[] {
  return members.filter((member) => isSimilarName(firstNameFirst(member.name), firstNameFirst(name)));
}

function ifStale(failure: unknown): { stale: League } {
  if (failure instanceof PinfallError && failure.league) return { stale: failure.league };
  throw failure;
}
