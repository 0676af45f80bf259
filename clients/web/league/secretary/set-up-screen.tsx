// Sets up a league: its name, how it is played, and who bowls.

import { useState } from "preact/hooks";
import type { AlleyTicket, PinfallClient } from "../../../client/index.ts";
import { ADDRESSES } from "../../shared/addresses.ts";
import { Field, Form } from "../../shared/controls/form.tsx";
import { Screen } from "../../shared/controls/screen.tsx";
import { CreationForm } from "../../shared/creation-form.tsx";
import { useDevice } from "../../shared/device.ts";
import { useDraft } from "./draft.ts";
import { found, unansweredFounding } from "./founding.ts";
import { RosterInput, rosterIn } from "./roster-input.tsx";
import { RulesFields } from "./rules-fields.tsx";
import { rulesOf, USUAL_RULES } from "./typed-rules.ts";

export function SetUpScreen({ alley }: { alley?: AlleyTicket }) {
  const device = useDevice();
  const { values, change, discard } = useDraft("league", { name: "", rules: USUAL_RULES, roster: "" });
  const [unanswered, setUnanswered] = useState(() => unansweredFounding(device, alley));
  const teamSize = Number(values.rules.teamSize);
  const typedLeague = async () => {
    if (unansweredFounding(device, alley))
      throw new Error("Another tab is setting up a league. Finish that first.");
    const { teams, members } = await rosterIn(values.roster, teamSize);
    return { name: values.name.trim(), rules: rulesOf(values.rules), teams, members };
  };
  const create = async (client: PinfallClient) => {
    try {
      const id = await found(device, client, unanswered?.league ?? (await typedLeague()), alley);
      discard();
      location.replace(ADDRESSES.runLeague(id));
    } catch (failure) {
      setUnanswered(unansweredFounding(device, alley));
      throw failure;
    }
  };
  const action = unanswered ? "Finish setting it up" : "Create league";
  const fields = unanswered ? (
    <p class="banner">
      <bdi>{unanswered.league.name}</bdi> was sent, but no answer came. Finishing makes one league, whether or
      not it arrived.
    </p>
  ) : (
    <>
      <section class="card">
        <Field
          label="League's name"
          value={values.name}
          onInput={(event) => change({ name: event.currentTarget.value })}
          autocapitalize="words"
          required
        />
        <RulesFields typed={values.rules} onChange={(rules) => change({ rules })} />
      </section>
      <section class="card">
        <h2>Who bowls?</h2>
        <RosterInput text={values.roster} teamSize={teamSize} onText={(roster) => change({ roster })} />
      </section>
    </>
  );
  const back = alley && (
    <a class="button" href={ADDRESSES.desk}>
      Desk
    </a>
  );
  return (
    <Screen title="New league" tools={back}>
      <div class="welcome">
        <h1>New league</h1>
        <p class="quiet">
          You can change the rules and add bowlers later.{" "}
          {!alley && (
            <>
              To bowl on an alley's lanes, start from its <a href={ADDRESSES.desk}>front desk</a>.
            </>
          )}
        </p>
      </div>
      {alley ? (
        <Form action={action} onSubmit={() => create(device.client)}>
          {fields}
        </Form>
      ) : (
        <CreationForm action={action} onCreate={create}>
          {fields}
        </CreationForm>
      )}
    </Screen>
  );
}
