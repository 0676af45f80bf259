// The secretary's Dues tab: who owes what, team by team, with one press to take a payment.

import { Printer, Undo2, Wallet } from "lucide-preact";
import { useState } from "preact/hooks";
import { rosterOf, teamsIn } from "../../../../domain/league/past.ts";
import { sumOf } from "../../../../domain/sum.ts";
import type { League, Payment, Treasury } from "../../../client/index.ts";
import { counted } from "../../../words.ts";
import { ADDRESSES } from "../../shared/addresses.ts";
import { Pending, useQuery } from "../../shared/cache.tsx";
import { Failure, useAttempt } from "../../shared/controls/attempt.tsx";
import { Button, LinkButton } from "../../shared/controls/button.tsx";
import { Dialog } from "../../shared/controls/dialog.tsx";
import { FigureCards } from "../../shared/controls/figures.tsx";
import { Choice } from "../../shared/controls/form.tsx";
import { today, weekInWords, weekToScore } from "../../shared/weeks.ts";
import { memberName } from "../names.ts";
import { useOpenedLeague } from "../secretary/opened-league.ts";
import { LeagueStatement, MemberPayments } from "./statements.tsx";
import {
  balanceInWords,
  type MemberDues,
  money,
  type Till,
  treasuryQuery,
  useTill,
  weeksInWords,
} from "./treasury.ts";

const REFRESH_MS = 120_000;

interface Group {
  readonly name: string;
  readonly members: readonly MemberDues[];
}

export function DuesTab() {
  const { league, ticket } = useOpenedLeague();
  const [chosen, setChosen] = useState(() => weekToScore(league)?.number);
  // Another device may have shortened the season since the week was chosen.
  const tonight = league.schedule.find(({ number }) => number === chosen)?.number;
  const read = useQuery(treasuryQuery(ticket, tonight), {
    everyMs: REFRESH_MS,
    refreshOn: [league.version],
    keepPrevious: true,
  });
  const treasury = read.answer;
  if (!treasury) return <Pending on={read} />;
  if (!league.rules.dues && treasury.members.every(({ owed, paid }) => owed + paid === 0)) return <NoDues />;
  // A week that is still to come may have been charged only to a team that bowled it ahead.
  const uncharged = league.schedule.filter(
    ({ number, date }) => number === tonight || date >= today() || !treasury.weeks.includes(number),
  );
  return (
    <>
      <div class="dues-tools">
        <Choice
          label="Charge the weeks with scores, and"
          name="tonight"
          value={tonight ?? ""}
          options={[
            ["", "No other week"],
            ...uncharged.map((week) => [week.number, weekInWords(week)] as const),
          ]}
          onChoose={(week) => setChosen(Number(week) || undefined)}
        />
        <Button icon={Printer} onPress={() => window.print()}>
          Print the statement
        </Button>
      </div>
      {read.failure && <Pending on={read} />}
      <Books treasury={treasury} groups={groupsOf(league, treasury, tonight)} />
    </>
  );
}

function NoDues() {
  const { league } = useOpenedLeague();
  return (
    <div class="card office-form">
      <h2>This league collects no dues</h2>
      <p>
        Set the dues for a night under the rules, and this tab shows who owes what, the lineage and the prize
        fund.
      </p>
      <LinkButton kind="button primary" icon={Wallet} address={ADDRESSES.secretaryTab(league.id, "settings")}>
        Set the dues
      </LinkButton>
    </div>
  );
}

function Books({ treasury, groups }: { treasury: Treasury; groups: readonly Group[] }) {
  const { league } = useOpenedLeague();
  const till = useTill();
  const [opened, setOpened] = useState<number>();
  const dues = treasury.members.find(({ member }) => member === opened);
  const owing = treasury.members.filter(({ owed, paid }) => owed > paid);
  return (
    <>
      <FigureCards
        figures={[
          [
            "To collect",
            money(sumOf(owing.map(({ owed, paid }) => owed - paid))),
            `from ${counted(owing.length, "bowler")}`,
          ],
          ["Collected", money(sumOf(treasury.members.map(({ paid }) => paid))), "this season"],
          ["Lineage", money(treasury.lineage), weeksInWords(treasury)],
          ["Prize fund", money(treasury.prizeFund), "once all have paid"],
        ]}
      />
      <ul class="office-cards">
        {groups.map(({ name, members }, index) => (
          <li key={index} class="card">
            <h2>{name}</h2>
            <ul class="rows dues-rows">
              {members.map((each) => (
                <DuesRow key={each.member} dues={each} till={till} onOpen={() => setOpened(each.member)} />
              ))}
            </ul>
          </li>
        ))}
      </ul>
      {dues ? (
        <Dialog title={`Dues of ${memberName(league, dues.member)}`} onClose={() => setOpened(undefined)}>
          <MemberPayments dues={dues} treasury={treasury} till={till} />
        </Dialog>
      ) : (
        <LeagueStatement treasury={treasury} groups={groups} />
      )}
    </>
  );
}

function DuesRow({ dues, till, onOpen }: { dues: MemberDues; till: Till; onOpen: () => void }) {
  const { member, owed, paid } = dues;
  const name = memberName(useOpenedLeague().league, member);
  const { busy, failure, run } = useAttempt();
  const [taken, setTaken] = useState<Payment>();
  const due = money(owed - paid);
  const take = () => run(async () => setTaken(await till.take(dues, owed - paid)));
  const undo = (payment: Payment) => run(() => till.remove(payment).then(() => setTaken(undefined)));
  // Undo is not where Take was, or the second tap of a double tap would take the payment back.
  return (
    <li>
      <Button kind="button plain payer" label={`Dues of ${name}`} onPress={onOpen}>
        <bdi>{name}</bdi>
      </Button>
      {taken && owed <= paid && (
        <Button
          kind="button round"
          icon={Undo2}
          label={`Undo ${money(taken.cents)} from ${name}`}
          off={busy}
          onPress={() => undo(taken)}
        />
      )}
      {owed > paid ? (
        <Button kind="button balance" label={`Take ${due} from ${name}`} off={busy} onPress={take}>
          Take {due}
        </Button>
      ) : (
        <span class="balance quiet">{balanceInWords(dues)}</span>
      )}
      <Failure of={failure} />
    </li>
  );
}

// Substitutes and leavers come last, and only if they have been charged or have paid.
function groupsOf(league: League, { members }: Treasury, week?: number): Group[] {
  const teams = teamsIn(league, week).map(({ number, name }) => ({
    name,
    members: rosterOf(league, number, week).flatMap(
      (each) => members.find(({ member }) => member === each.number) ?? [],
    ),
  }));
  const listed = new Set(teams.flatMap((team) => team.members));
  const others = members.filter((each) => !listed.has(each) && each.owed + each.paid > 0);
  return [...teams, { name: "Not on a team", members: others }].filter((group) => group.members.length > 0);
}
