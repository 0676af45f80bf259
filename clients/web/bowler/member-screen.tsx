// The screen on which a league's member claims their place, with the code or the link from their secretary.

import { Trophy, UserCheck } from "lucide-preact";
import type { PinfallClient } from "../../client/index.ts";
import { ADDRESSES, type Address, replaceScreen } from "../shared/addresses.ts";
import { useQuery } from "../shared/cache.tsx";
import { hasStatus } from "../shared/controls/attempt.tsx";
import { Field, type Submission, textIn } from "../shared/controls/form.tsx";
import { CreationForm } from "../shared/creation-form.tsx";
import { type Device, useDevice, useStore } from "../shared/device.ts";
import { leagueQuery } from "../shared/queries.ts";
import { Notice, Screen } from "../shared/screen.tsx";
import { signUp } from "./account/account.ts";

export function MemberScreen({ address: { id: code, view: leagueId, detail } }: { address: Address }) {
  const device = useDevice();
  const account = useStore().account.get();
  const { answer: league, failure } = useQuery(leagueId ? leagueQuery(leagueId) : undefined);
  if (leagueId && !league && !failure) return <Notice title="Opening the league…" />;
  const member = league?.members.find(({ number }) => number === Number(detail));
  const title = member ? `Are you ${member.name}?` : "Join your league";
  return (
    <Screen title={title}>
      <div class="notice">
        <Trophy />
        <h1>
          {member ? (
            <>
              Are you <bdi>{member.name}</bdi>?
            </>
          ) : (
            title
          )}
        </h1>
        <p>
          {member ? <bdi>{league?.name}</bdi> : "Your league"} will be under Leagues, and your games in it will
          count in{" "}
          {account ? (
            <>
              the statistics of your account, <bdi>{account.name}</bdi>
            </>
          ) : (
            "your own statistics"
          )}
          .
        </p>
      </div>
      <section class="card">
        <CreationForm
          action={member ? "That is me" : "Join"}
          icon={UserCheck}
          onCreate={(creator, fields, submission) => claim(device, creator, fields, submission)}
        >
          {member ? (
            <input type="hidden" name="code" value={code} />
          ) : (
            <Field
              label="Code from your secretary"
              name="code"
              defaultValue={code}
              autocapitalize="characters"
              spellcheck={false}
              required
            />
          )}
          {!account && (
            <Field label="Your name" name="name" defaultValue={member?.name} autocapitalize="words" required />
          )}
          {!account && (
            <p class="quiet">
              This makes you an account, with no email or password. If you have one,{" "}
              <a href={ADDRESSES.account}>sign in</a> first.
            </p>
          )}
        </CreationForm>
      </section>
    </Screen>
  );
}

async function claim(
  device: Device,
  creator: PinfallClient,
  fields: FormData,
  { keyed }: Submission,
): Promise<void> {
  const [code, name] = [textIn(fields, "code"), textIn(fields, "name")];
  await signUp(device, creator, name, keyed(name));
  await device.client.me.joinLeague(code).catch((failure: Error) => {
    if (hasStatus(failure, 404))
      throw new Error(
        "That code does not work. Check it, or ask your secretary for a new one: a code lasts an hour.",
      );
    // The form would take this refusal for a request for the operator's secret.
    throw hasStatus(failure, 401, 403)
      ? new Error("This device was signed out. Sign in again under My games.")
      : failure;
  });
  replaceScreen(ADDRESSES.myLeagues);
}
