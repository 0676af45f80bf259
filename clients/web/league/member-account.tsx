// A member's account, as their secretary sees it: the code that lets them claim their place, and freeing a wrong claim.

import { UserCheck, UserMinus } from "lucide-preact";
import { useState } from "preact/hooks";
import type { LeagueTicket, Member } from "../../client/index.ts";
import { ADDRESSES } from "../shared/addresses.ts";
import { Pending, type Query, useQuery } from "../shared/cache.tsx";
import { Confirmation } from "../shared/controls/dialog.tsx";
import { useDevice } from "../shared/device.ts";
import { SharedLinks } from "../shared/links.tsx";
import { leagueKey } from "../shared/queries.ts";

// The member often scans the code while the secretary watches. The route has a low throttle, so this is no more frequent.
const LOOK_FOR_CLAIM_MS = 15_000;

interface MemberProps {
  readonly ticket: LeagueTicket;
  readonly member: Pick<Member, "number" | "name">;
}

/** The numbers of the members whom an account has claimed. */
export function claimsQuery(ticket: LeagueTicket): Query<readonly number[]> {
  return {
    key: [...leagueKey(ticket.id), "claims"],
    read: async ({ leagues }) => (await leagues.getClaims(ticket)).members,
  };
}

/** The contents of a dialog. It makes a code as it opens, unless the member is claimed. */
export function MemberAccount({ ticket, member }: MemberProps) {
  const { client } = useDevice();
  const claims = useQuery(claimsQuery(ticket), { everyMs: LOOK_FOR_CLAIM_MS });
  const { number, name } = member;
  if (!claims.answer) return <Pending on={claims} />;
  if (!claims.answer.includes(number)) return <MemberInvitation ticket={ticket} member={member} />;
  return (
    <>
      <div class="notice" role="status">
        <UserCheck />
        <h2>
          <bdi>{name}</bdi> has an account
        </h2>
        <p>The league is on their phone, and their league games count in their own statistics.</p>
      </div>
      <Confirmation
        text="Free this place"
        icon={UserMinus}
        warning={`Do this if the wrong person claimed ${name}. The league leaves their phone, and their account keeps these games only as disputed. No score changes, and you can then invite the right person.`}
        onConfirm={({ keyed }) => client.leagues.freeClaim(ticket, number, keyed(number)).then(claims.refresh)}
      />
    </>
  );
}

function MemberInvitation({ ticket, member: { number, name } }: MemberProps) {
  const { client } = useDevice();
  // A retry repeats this idempotency key, and so shows the code that may have been read out already.
  const [key] = useState(() => client.makeKey());
  const made = useQuery({
    key: ["member-invitation", key],
    read: ({ leagues }) => leagues.inviteMember(ticket, number, { key }),
  });
  if (!made.answer) return <Pending on={made} />;
  const code = made.answer.code.replace(/^\w{4}/, "$&-");
  const link = {
    name: "Member's",
    address: ADDRESSES.claimMember(made.answer.code, ticket.id, number),
    note: `Give it only to ${name}. Their league games will count for whoever uses it. It works for an hour.`,
    message: `Add our bowling league to your phone with the code ${code}, or this link:`,
  };
  return (
    <>
      <div class="invitation">
        <output class="invitation-code">{code}</output>
        <p class="quiet">In Pinfall, tap Leagues and then “Enter a member's code”.</p>
      </div>
      <SharedLinks links={[link]} />
    </>
  );
}
