// The secretary's Roster tab: each team with its bowlers, and the substitutes.

import type { Member } from "../../../client/index.ts";
import { DialogButton } from "../../shared/controls/dialog.tsx";
import { TaskButton, TaskContext, useTask } from "../../shared/controls/task.tsx";
import { useOpenedLeague } from "./opened-league.ts";
import { MemberForm, PasteForm, type Team, TeamForm } from "./roster-forms.tsx";

export function RosterTab() {
  const { league } = useOpenedLeague();
  // The tab holds the dialog, because a bowler's row is mounted anew when they change teams, and would lose a
  // dialog of its own.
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

/** Without a `team`, the card lists the substitutes. */
function TeamCard({ team }: { team?: Team }) {
  const bowlers = useOpenedLeague().league.members.filter((member) => member.team === team?.number);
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
