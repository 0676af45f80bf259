// The screen that follows an invitation code. The friend picks their name, and the game then counts for them.

import { useLayoutEffect, useState } from "preact/hooks";
import { isPinfallsRefusal } from "../../../client/errors.ts";
import type { PinfallClient } from "../../../client/index.ts";
import { ADDRESSES } from "../../shared/addresses.ts";
import { failureInWords } from "../../shared/controls/attempt.tsx";
import { Form, numberIn, type Submission } from "../../shared/controls/form.tsx";
import { CreationForm } from "../../shared/creation-form.tsx";
import { useDevice } from "../../shared/device.ts";
import { useLoaded } from "../../shared/on-demand.tsx";
import { Notice, Screen } from "../../shared/screen.tsx";
import { isNamesake } from "../player-fields.tsx";
import { signUp } from "./account.ts";
import { type Claimable, claim, claimableOn } from "./claims.tsx";

const ACTION = "Count it for me";

export function NameScreen({ id }: { id: string }) {
  const device = useDevice();
  const { value: opened, failure } = useLoaded(async () => {
    const outbox = await device.outboxes.open(id);
    return { series: claimableOn(device).find((each) => each.outbox === outbox) };
  });
  const nothingToPick = Boolean(failure || (opened && !opened.series));
  useLayoutEffect(() => void (nothingToPick && location.replace(ADDRESSES.score(id))), [nothingToPick]);
  if (!opened?.series) return <Notice title="Joining…" />;
  return (
    <Screen title="Which one is you?">
      <div class="welcome">
        <h1>Which one is you?</h1>
        <p class="quiet">Pick your name, and this game and the next ones count in your statistics.</p>
      </div>
      <div class="card account">
        <NameForm id={id} series={opened.series} />
      </div>
      <a class="button" href={ADDRESSES.score(id)}>
        Just keep score
      </a>
    </Screen>
  );
}

function NameForm({ id, series }: { id: string; series: Claimable }) {
  const device = useDevice();
  // Read the account only once. Submitting may create an account. If this followed the store, `Form` would then
  // replace `CreationForm` in the middle of the submission, and the error message and the picked name would be
  // lost.
  const [account] = useState(device.store.account.get());
  const [refusals, setRefusals] = useState(0);
  const pick = async (fields: FormData) => {
    await claim(device, series, pickedIn(fields, series)[0]);
    location.replace(ADDRESSES.score(id));
  };
  const signUpAndPick = async (creator: PinfallClient, fields: FormData, { keyed }: Submission) => {
    const [, name] = pickedIn(fields, series);
    const created = await signUp(device, creator, name, keyed({ name, refusals }));
    await pick(fields).catch(async (failure: Error) => {
      // The server refused the claim, as it does if another account has that player. The account that was just
      // created under that name must go. Counting the refusal gives the next try a fresh idempotency key, so
      // that it does not get the deleted account back.
      if (created && isPinfallsRefusal(failure)) {
        setRefusals(refusals + 1);
        await device.client.me.delete().finally(() => device.store.account.set(undefined));
      }
      // Throw a plain Error, because CreationForm takes any 401 or 403 to mean that the operator's secret is
      // needed.
      throw new Error(failureInWords(failure));
    });
  };
  const names = (
    <div class="picks" role="radiogroup" aria-label="Your name">
      {series.names.map(([seat, name]) => (
        <label key={seat}>
          <input
            type="radio"
            name="seat"
            value={seat}
            defaultChecked={series.names.length === 1 || (account && isNamesake(account, name))}
          />
          <bdi>{name}</bdi>
        </label>
      ))}
    </div>
  );
  return account ? (
    <Form action={ACTION} onSubmit={pick}>
      {names}
    </Form>
  ) : (
    <CreationForm action={ACTION} onCreate={signUpAndPick}>
      {names}
      <p class="quiet">
        This makes you an account under that name, with no password. If you have one already,{" "}
        <a href={ADDRESSES.account}>bring it to this device</a> and add the game there.
      </p>
    </CreationForm>
  );
}

function pickedIn(fields: FormData, { names }: Claimable): readonly [number, string] {
  const picked = names.find(([seat]) => seat === numberIn(fields, "seat"));
  if (!picked) throw new Error("Pick your name first.");
  return picked;
}
