// The secretary's Roster tab: each team with its bowlers and their averages, the substitutes, and who has left.

import {
  ArrowLeftRight,
  ArrowRight,
  ClipboardPaste,
  ListOrdered,
  LogOut,
  type LucideIcon,
  Pencil,
  Plus,
  Smartphone,
  Trash2,
} from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useContext } from "preact/hooks";
import { hasMemberLeft, memberIn, membersIn, rosterOf, weekLeft } from "../../../../domain/league/past.ts";
import type { League, Member } from "../../../client/index.ts";
import { Pending, useQuery } from "../../shared/cache.tsx";
import { DialogButton } from "../../shared/controls/dialog.tsx";
import { type Action, Menu } from "../../shared/controls/menu.tsx";
import { TaskButton, TaskContext, useTask } from "../../shared/controls/task.tsx";
import { claimsQuery, MemberAccount } from "../member-account.tsx";
import { DrawOffer } from "./draw-form.tsx";
import { useStandings } from "./from-week.tsx";
import { MemberForm } from "./member-form.tsx";
import { LeavingForm, MoveForm, RemovalForm, ReturnForm, TradeForm } from "./member-moves.tsx";
import { useOpenedLeague } from "./opened-league.ts";
import { PasteForm } from "./paste-form.tsx";
import { OrderForm, type Team, TeamForm, TeamLeavingForm, TeamReturnForm } from "./team-forms.tsx";

const DANGEROUS = ["Leaves the league", "Remove"];

export function RosterTab() {
  const { league, ticket } = useOpenedLeague();
  const standings = useStandings();
  const claimed = useQuery(claimsQuery(ticket)).answer ?? [];
  // The tab holds the dialog, because a bowler's row is mounted anew when they change teams, and would lose a
  // dialog of its own.
  const { dialog, begin } = useTask(() => undefined);
  return (
    <TaskContext.Provider value={begin}>
      <div class="buttons">
        <TaskButton text="Add a team" icon={Plus}>
          {(close) => <TeamForm onDone={close} />}
        </TaskButton>
        <DialogButton text="Paste or import a roster" icon={ClipboardPaste}>
          {(close) => <PasteForm onDone={close} />}
        </DialogButton>
      </div>
      <DrawOffer />
      {standings.failure && <Pending on={standings} />}
      <ul class="office-cards">
        {league.teams.map((team) => !team.left && <TeamCard key={team.number} team={team} claimed={claimed} />)}
        <TeamCard claimed={claimed} />
        <Leavers claimed={claimed} />
      </ul>
      {dialog}
    </TaskContext.Provider>
  );
}

/** Without a `team`, the card lists the substitutes. */
function TeamCard({ team, claimed }: { team?: Team; claimed: readonly number[] }) {
  const { league } = useOpenedLeague();
  const bowlers = team ? rosterOf(league, team.number) : membersIn(league).filter((member) => !member.team);
  return (
    <li class="card">
      <div class="spread">
        <h2>
          {team ? `${team.number}. ${team.name}` : "Substitutes"}
          {(team?.joined ?? 1) > 1 && <small class="quiet"> from week {team?.joined}</small>}
        </h2>
        {team && <TeamMenu team={team} hasOrder={bowlers.length > 1} />}
      </div>
      <ul class="rows office-roster">
        {bowlers.map((member) => (
          <MemberRow key={member.number} member={member} claimed={claimed} />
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

/** Returns a function that makes a menu's action, whose dialog belongs to the tab. */
function useTaskAction() {
  const begin = useContext(TaskContext);
  return (
    text: string,
    icon: LucideIcon,
    title: string,
    draw: (close: () => void) => ComponentChildren,
  ): Action => ({
    text,
    icon,
    danger: DANGEROUS.includes(text),
    onPress: () => begin({ title, draw }),
  });
}

function TeamMenu({ team, hasOrder }: { team: Team; hasOrder: boolean }) {
  const task = useTaskAction();
  const { name } = team;
  const actions = [
    task("Edit team", Pencil, `Edit team ${name}`, (close) => <TeamForm team={team} onDone={close} />),
    hasOrder &&
      task("Bowling order", ListOrdered, `Bowling order of ${name}`, (close) => (
        <OrderForm team={team} onDone={close} />
      )),
    task("Leaves the league", LogOut, `${name} leaves the league`, (close) => (
      <TeamLeavingForm team={team} onDone={close} />
    )),
  ];
  return <Menu of={`team ${name}`} title={name} actions={actions} />;
}

function MemberRow({ member, claimed }: { member: Member; claimed: readonly number[] }) {
  const { number, name, enteringAverage, basis, regular } = member;
  const standing = useStandings().answer?.members.find((each) => each.member === number);
  const arrival = weekOfArrival(useOpenedLeague().league, member);
  const facts = [
    enteringAverage !== undefined && `entered at ${enteringAverage}`,
    standing?.unrated && "no average yet",
    arrival > 1 && `from week ${arrival}`,
    basis !== undefined && `basis ${basis}`,
    regular && "regular",
    claimed.includes(number) && "has account",
  ];
  return (
    <li>
      <div>
        <bdi>{name}</bdi>
        <small class="quiet">{facts.filter(Boolean).join(" · ")}</small>
      </div>
      {standing && !standing.unrated && (
        <b class="average">
          {standing.average} <small class="quiet">average</small>
        </b>
      )}
      <TaskButton text="Edit" title={`Edit ${name}`} kind="button plain">
        {(close) => <MemberForm member={member} onDone={close} />}
      </TaskButton>
      <MemberMenu member={member} isClaimed={claimed.includes(number)} />
    </li>
  );
}

function MemberMenu({ member, isClaimed }: { member: Member; isClaimed: boolean }) {
  const { league, ticket } = useOpenedLeague();
  const task = useTaskAction();
  const { number, name, left, carriedIn } = member;
  const standing = useStandings().answer?.members.find((each) => each.member === number);
  const hasBowled = (standing?.games ?? 0) > (carriedIn?.games ?? 0);
  // A bowler whose team has left is out of the league too, and can only move to another team.
  const isIn = !hasMemberLeft(league, member);
  const actions = [
    !left &&
      task("Move to another team", ArrowRight, `Move ${name}`, (close) => (
        <MoveForm member={member} onDone={close} />
      )),
    isIn &&
      task("Trade", ArrowLeftRight, `Trade ${name}`, (close) => <TradeForm member={member} onDone={close} />),
    left && task("Edit", Pencil, `Edit ${name}`, (close) => <MemberForm member={member} onDone={close} />),
    task(isClaimed ? "Account" : "Invite to their phone", Smartphone, `${name}'s account`, () => (
      <MemberAccount ticket={ticket} member={member} />
    )),
    isIn &&
      league.schedule.length > 0 &&
      task("Leaves the league", LogOut, `${name} leaves the league`, (close) => (
        <LeavingForm member={member} onDone={close} />
      )),
    !hasBowled &&
      task("Remove", Trash2, `Remove ${name}`, (close) => <RemovalForm member={member} onDone={close} />),
  ];
  return <Menu of={name} actions={actions} />;
}

/** The teams and members who have left. Bowlers who are still on such a team are listed under it. */
function Leavers({ claimed }: { claimed: readonly number[] }) {
  const { teams, members } = useOpenedLeague().league;
  const goneTeams = teams.filter(({ left }) => left);
  const gone = members.filter(({ left }) => left);
  if (goneTeams.length + gone.length === 0) return null;
  return (
    <li class="card">
      <h2>Left the league</h2>
      <ul class="rows office-roster leavers">
        {goneTeams.flatMap((team) => [
          <li key={`team ${team.number}`}>
            <Leaver name={`${team.number}. ${team.name}`} week={weekLeft(team)} />
            <TaskButton text="Bring back" title={`Bring back team ${team.name}`} kind="button plain">
              {(close) => <TeamReturnForm team={team} onDone={close} />}
            </TaskButton>
          </li>,
          ...members
            .filter((member) => member.team === team.number && !member.left)
            .map((member) => <MemberRow key={member.number} member={member} claimed={claimed} />),
        ])}
        {gone.map((member) => (
          <li key={member.number}>
            <Leaver name={member.name} week={weekLeft(member)} />
            <TaskButton text="Bring back" title={`Bring back ${member.name}`} kind="button plain">
              {(close) => <ReturnForm member={member} onDone={close} />}
            </TaskButton>
            <MemberMenu member={member} isClaimed={claimed.includes(member.number)} />
          </li>
        ))}
      </ul>
    </li>
  );
}

function Leaver({ name, week = 1 }: { name: string; week?: number }) {
  return (
    <div>
      <bdi>{name}</bdi>
      <small class="quiet">{week > 1 ? `Left after week ${week - 1}` : "Left before the season"}</small>
    </div>
  );
}

/** Returns the week from which the member has had their present place. */
function weekOfArrival({ schedule }: League, member: Member): number {
  const elsewhere = schedule.findLast(({ number }) => {
    const { team, left } = memberIn(member, number);
    return left || team !== member.team;
  });
  return Math.max(member.joined ?? 1, (elsewhere?.number ?? 0) + 1);
}
