// The dues on paper: the league's statement for its officers, and one member's payments, which show nobody else's.
// Whichever of the two is on the page is all that the Dues tab prints.

import { Printer, Trash2 } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { sumOf } from "../../../../domain/sum.ts";
import type { Payment, Treasury } from "../../../client/index.ts";
import { Pending, useQuery } from "../../shared/cache.tsx";
import { Button } from "../../shared/controls/button.tsx";
import { Confirmation } from "../../shared/controls/dialog.tsx";
import { Field, Form, numberIn, type Submission } from "../../shared/controls/form.tsx";
import { dateInWords, today } from "../../shared/weeks.ts";
import { dayInWords } from "../../shared/words.ts";
import { memberName } from "../names.ts";
import { useOpenedLeague } from "../secretary/opened-league.ts";
import { balanceInWords, type MemberDues, money, paymentsQuery, type Till, weeksInWords } from "./treasury.ts";

interface LeagueStatementProps {
  readonly treasury: Treasury;
  readonly groups: readonly { readonly name: string; readonly members: readonly MemberDues[] }[];
}

export function LeagueStatement({ treasury, groups }: LeagueStatementProps) {
  const { league } = useOpenedLeague();
  const { members, lineage, prizeFund } = treasury;
  const all = { owed: sumOf(members.map(({ owed }) => owed)), paid: sumOf(members.map(({ paid }) => paid)) };
  return (
    <Statement title="Treasurer's statement" treasury={treasury}>
      <p>
        Dues {money(all.owed)} − lineage {money(lineage)} = <b>prize fund {money(prizeFund)}</b>
      </p>
      <table>
        <thead>
          <tr>
            {["Bowler", "Charged", "Paid", "Balance"].map((heading) => (
              <th key={heading}>{heading}</th>
            ))}
          </tr>
        </thead>
        {groups.map(({ name, members }, index) => (
          <tbody key={index}>
            <tr>
              <th colSpan={4}>{name}</th>
            </tr>
            {members.map((dues) => (
              <BalanceRow key={dues.member} name={memberName(league, dues.member)} dues={dues} />
            ))}
          </tbody>
        ))}
        <tbody class="sum">
          <BalanceRow name="The whole league" dues={all} />
        </tbody>
      </table>
    </Statement>
  );
}

function BalanceRow({ name, dues }: { name: string; dues: Pick<MemberDues, "owed" | "paid"> }) {
  return (
    <tr>
      <td dir="auto">{name}</td>
      <td>{money(dues.owed)}</td>
      <td>{money(dues.paid)}</td>
      <td>{balanceInWords(dues)}</td>
    </tr>
  );
}

/** The inside of a member's dialog: their balance, a form for any amount, and their payments. */
export function MemberPayments({ dues, treasury, till }: { dues: MemberDues; treasury: Treasury; till: Till }) {
  const { league, ticket } = useOpenedLeague();
  const read = useQuery(paymentsQuery(ticket, dues.member));
  const payments = read.answer ?? [];
  const take = async (fields: FormData, { form }: Submission) => {
    await till.take(dues, Math.round((numberIn(fields, "amount") ?? 0) * 100));
    form.reset();
  };
  const balance = (
    <p>
      <b>{balanceInWords(dues)}</b> · charged {money(dues.owed)}, paid {money(dues.paid)}
    </p>
  );
  return (
    <>
      {balance}
      <Form action="Take payment" kind="inline" onSubmit={take}>
        <Field
          label="Amount"
          name="amount"
          type="number"
          inputMode="decimal"
          min={0.01}
          max={100_000}
          step={0.01}
          required
        />
      </Form>
      <Pending on={read} />
      <ul class="rows dues-payments">
        {payments.map((payment) => (
          <PaymentRow key={payment.id} payment={payment} till={till} />
        ))}
      </ul>
      <Button icon={Printer} off={!read.answer} onPress={() => window.print()}>
        Print their statement
      </Button>
      <Statement title={`Dues of ${memberName(league, dues.member)}`} treasury={treasury}>
        {balance}
        <table>
          <tbody>
            {payments.map(({ id, paidAt, cents }) => (
              <tr key={id}>
                <td>Paid on {dayInWords(paidAt)}</td>
                <td>{money(cents)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </Statement>
    </>
  );
}

function PaymentRow({ payment, till }: { payment: Payment; till: Till }) {
  const what = `${money(payment.cents)} on ${dayInWords(payment.paidAt)}`;
  return (
    <li>
      <div>{what}</div>
      <Confirmation
        text="Delete"
        title={`Delete ${what}`}
        icon={Trash2}
        warning={`The payment of ${what} will be taken off the books.`}
        onConfirm={() => till.remove(payment)}
      />
    </li>
  );
}

function Statement({
  title,
  treasury,
  children,
}: {
  title: string;
  treasury: Treasury;
  children: ComponentChildren;
}) {
  const { league } = useOpenedLeague();
  return (
    <section class="dues-statement">
      <h2>
        <bdi>{league.name}</bdi>: {title}
      </h2>
      <p>
        Charged: {weeksInWords(treasury).toLowerCase()}. Printed on {dateInWords(today())}.
      </p>
      {children}
    </section>
  );
}
