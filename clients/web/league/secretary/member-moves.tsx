// The forms that move a member to another team, trade two members, and have one leave or come back.

import { useState } from "preact/hooks";
import { memberOf } from "../../../../domain/league/league.ts";
import { membersIn } from "../../../../domain/league/past.ts";
import type { League, Member, MemberChanges } from "../../../client/index.ts";
import { Choice, Form } from "../../shared/controls/form.tsx";
import { teamName } from "../names.ts";
import { memberAsScorer, useBowledNights } from "./bowled-weeks.tsx";
import { changedElsewhere, useSave } from "./editing.ts";
import { numberOf, textOf } from "./form-values.ts";
import { FromWeek, useWeekAfterScores, useWeekOfReturn, type WeekOfChange } from "./from-week.tsx";
import { TeamChoice } from "./member-form.tsx";
import { useOpenedLeague } from "./opened-league.ts";

const LEFT = "left";

interface MemberProps {
  readonly member: Member;
  readonly onDone: () => void;
}

/** Returns where a member is now: a team's number, "" for a substitute, or `LEFT`. */
function placeOf(league: League, { number }: Member): string {
  const member = memberOf(league, number);
  return !member || member.left ? LEFT : textOf(member.team);
}

function placeInWords(league: League, member: Member): string {
  const place = placeOf(league, member);
  if (place === LEFT) return `${member.name} has left the league`;
  return `${member.name} is now ${place ? `on ${teamName(league, Number(place))}` : "a substitute"}`;
}

function moveTo(place: string, fromWeek?: number): MemberChanges {
  return place ? { team: numberOf(place), fromWeek } : { clear: ["team"], fromWeek };
}

/**
 * Returns a function that sends a member to a `place`, unless another device has moved them somewhere else since the
 * user looked. It then throws, and a second try goes ahead.
 */
function useMove(): (member: Member, place: string, changes: MemberChanges) => Promise<League> {
  const { client, league: shown, ticket } = useOpenedLeague();
  const save = useSave();
  return (member, place, changes) =>
    save(async (league, options) => {
      if (![placeOf(shown, member), place].includes(placeOf(league, member)))
        throw changedElsewhere([placeInWords(league, member)]);
      const comesBack = place !== LEFT && placeOf(league, member) === LEFT;
      return client.leagues.changeMember(
        ticket,
        member.number,
        { ...changes, ...(comesBack && { left: false }) },
        options,
      );
    });
}

export function MoveForm({ member, onDone }: MemberProps) {
  const { nights, pending } = useBowledNights();
  const when = useWeekAfterScores([memberAsScorer(member, nights)]);
  return <>{pending ?? <PlaceForm action="Move" member={member} when={when} onDone={onDone} />}</>;
}

export function ReturnForm({ member, onDone }: MemberProps) {
  return <PlaceForm action="Bring back" member={member} when={useWeekOfReturn(member)} onDone={onDone} />;
}

function PlaceForm({ action, member, when, onDone }: MemberProps & { action: string; when: WeekOfChange }) {
  const move = useMove();
  const [team, setTeam] = useState(textOf(member.team));
  return (
    <Form action={action} onSubmit={() => move(member, team, moveTo(team, when.fromWeek)).then(onDone)}>
      <TeamChoice team={team} onChoose={setTeam} />
      <FromWeek when={when} />
      <p class="quiet">
        They keep their average. Their pins so far stay with the team that they bowled them for.
      </p>
    </Form>
  );
}

export function TradeForm({ member, onDone }: MemberProps) {
  const { client, league, ticket } = useOpenedLeague();
  const save = useSave();
  const { nights, pending } = useBowledNights();
  // The teams are those at the opening. Otherwise a second try, after a lost reply, would trade the two back.
  const [others] = useState(() => membersIn(league).filter(({ team }) => team !== member.team));
  const [chosen, choose] = useState("");
  const other = others.find(({ number }) => String(number) === chosen);
  const when = useWeekAfterScores(
    (other ? [member, other] : [member]).map((each) => memberAsScorer(each, nights)),
  );
  const trade = async (now: League, options: { readonly version: number }) => {
    if (!other) throw new Error("Choose the other bowler.");
    if (placeOf(now, member) === textOf(other.team) && placeOf(now, other) === textOf(member.team)) return now;
    const moved = [member, other].find((each) => placeOf(now, each) !== textOf(each.team));
    if (moved)
      throw new Error(
        `Somebody else has just made a change: ${placeInWords(now, moved)}. Close this, and look again.`,
      );
    return client.leagues.changeMember(
      ticket,
      member.number,
      { tradeWith: other.number, fromWeek: when.fromWeek },
      options,
    );
  };
  const options = others.map(
    ({ number, name, team }) => [number, `${name} · ${team ? teamName(league, team) : "substitute"}`] as const,
  );
  if (pending) return <>{pending}</>;
  return (
    <Form action="Trade" onSubmit={() => save(trade).then(onDone)}>
      <Choice
        label="Changes places with"
        name="other"
        options={[["", "Choose…"], ...options]}
        value={chosen}
        onChoose={choose}
      />
      <FromWeek when={when} />
    </Form>
  );
}

export function LeavingForm({ member, onDone }: MemberProps) {
  const move = useMove();
  const { nights, pending } = useBowledNights();
  const when = useWeekAfterScores([memberAsScorer(member, nights)]);
  if (pending) return <>{pending}</>;
  return (
    <Form
      action="Yes, they leave"
      onSubmit={() => move(member, LEFT, { left: true, fromWeek: when.fromWeek }).then(onDone)}
    >
      <p>
        <bdi>{member.name}</bdi> comes off the roster. Their scores stay, and you can bring them back.
      </p>
      <FromWeek when={when} />
    </Form>
  );
}

export function RemovalForm({ member, onDone }: MemberProps) {
  const { client, ticket } = useOpenedLeague();
  const save = useSave();
  // They may be gone already, by an earlier try whose reply was lost.
  const remove = () =>
    save(async (league, options) =>
      memberOf(league, member.number)
        ? client.leagues.removeMember(ticket, member.number, options).then(() => client.leagues.get(ticket.id))
        : league,
    );
  return (
    <Form action="Yes, remove" onSubmit={() => remove().then(onDone)}>
      <p>
        This is for somebody who was added by mistake. <bdi>{member.name}</bdi> goes from every week's roster,
        with their entering average and anything carried in. A bowler who has scores, a place in a lineup or a
        payment cannot be removed.
      </p>
    </Form>
  );
}
