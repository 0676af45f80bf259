// A league's teams with their bowlers, and its substitutes, each of which can be changed.

import type { Member } from "../../../client/index.ts";
import { DialogButton } from "../../shared/controls/dialog.tsx";
import { Form, type Submission } from "../../shared/controls/form.tsx";
import { TaskButton, TaskContext, useTask } from "../../shared/controls/task.tsx";
import { useDraft } from "./draft.ts";
import { enrol } from "./enrolment.ts";
import { MemberForm } from "./member-form.tsx";
import { useOffice } from "./office.ts";
import { RosterInput, rosterIn } from "./roster-input.tsx";
import { type Team, TeamForm } from "./team-form.tsx";

export function RosterView() {
  const { league } = useOffice();
  // A bowler's row moves when they change teams, so it cannot hold its own dialog.
  const { dialog, begin } = useTask(() => undefined);
  return (
    <TaskContext.Provider value={begin}>
      <div class="buttons">
        <TaskButton text="Add a team">{(close) => <TeamForm onDone={close} />}</TaskButton>
        <DialogButton text="Paste or import a roster">{(close) => <PasteForm onDone={close} />}</DialogButton>
      </div>
      <ul class="office-cards">
        {league.teams.map((team) => (
          <TeamCard key={team.number} team={team} />
        ))}
        <TeamCard />
      </ul>
      {dialog}
    </TaskContext.Provider>
  );
}

/** Without a team, it has the substitutes. */
function TeamCard({ team }: { team?: Team }) {
  const bowlers = useOffice().league.members.filter((member) => member.team === team?.number);
  return (
    <li class="card">
      <div class="spread">
        <h2>{team ? `${team.number}. ${team.name}` : "Substitutes"}</h2>
        {team && (
          <TaskButton text="Edit team" title={`Edit team ${team.name}`} kind="button plain">
            {(close) => <TeamForm team={team} onDone={close} />}
          </TaskButton>
        )}
      </div>
      <ul class="rows">
        {bowlers.map((member) => (
          <MemberRow key={member.number} member={member} />
        ))}
      </ul>
      <TaskButton
        text={team ? "Add a bowler" : "Add a substitute"}
        title={team && `Add a bowler to ${team.name}`}
      >
        {(close) => <MemberForm team={team?.number} onDone={close} />}
      </TaskButton>
    </li>
  );
}

function MemberRow({ member }: { member: Member }) {
  const { name, enteringAverage, basis, regular } = member;
  const facts = [
    enteringAverage === undefined ? "No entering average" : `Entered at ${enteringAverage}`,
    basis !== undefined && `basis ${basis}`,
    regular && "regular",
  ];
  return (
    <li>
      <div>
        <bdi>{name}</bdi>
        <small class="quiet">{facts.filter(Boolean).join(" · ")}</small>
      </div>
      <TaskButton text="Edit" title={`Edit ${name}`}>
        {(close) => <MemberForm member={member} onDone={close} />}
      </TaskButton>
    </li>
  );
}

function PasteForm({ onDone }: { onDone: () => void }) {
  const office = useOffice();
  const { id, rules } = office.league;
  const { values, change, discard } = useDraft(`roster.${id}`, { text: "" });
  const add = async (_: FormData, { keyed }: Submission) => {
    await enrol(office, await rosterIn(values.text, rules.teamSize), keyed);
    discard();
    onDone();
  };
  return (
    <Form action="Add them" onSubmit={add}>
      <p class="quiet">Teams and bowlers that the league already has stay as they are.</p>
      <RosterInput text={values.text} teamSize={rules.teamSize} onText={(text) => change({ text })} />
    </Form>
  );
}
