// The screen that sets up a new league: its name, its rules and its roster.

import { useState } from "preact/hooks";
import { isPinfallsRefusal } from "../../../client/errors.ts";
import type { AlleyTicket, NewLeague, PinfallClient } from "../../../client/index.ts";
import { secretKey } from "../../../client/keys.ts";
import { ADDRESSES, replaceScreen } from "../../shared/addresses.ts";
import { useQuery } from "../../shared/cache.tsx";
import { hasStatus } from "../../shared/controls/attempt.tsx";
import { enterMovesOn, Field, Form } from "../../shared/controls/form.tsx";
import { CreationForm } from "../../shared/creation-form.tsx";
import { savedAlleyQuery } from "../../shared/desk-access.tsx";
import { type Device, useDevice, useStore } from "../../shared/device.ts";
import { sendSaved } from "../../shared/saved-request.ts";
import { DESK, Screen } from "../../shared/screen.tsx";
import type { DeviceStore, Slot } from "../../shared/store.ts";
import { useSavedForm } from "./form-values.ts";
import { RosterInput, rosterIn } from "./roster-input.tsx";
import type { TypedRules } from "./rules.tsx";
import { DEFAULT_RULES, RulesFields, rulesOf, scoringIn, withScoring } from "./rules.tsx";

const BLANK = { name: "", rules: DEFAULT_RULES, roster: "", columns: "" };

interface CreationRequest {
  readonly key?: string;
  readonly league: NewLeague;
}

export function SetUpScreen({ alley }: { alley?: AlleyTicket }) {
  const device = useDevice();
  const { values, change, discard } = useSavedForm("league", BLANK);
  const { rules, usual, setRules } = useRules(values.rules, (typed) => change({ rules: typed }), alley);
  const slot = creationSlot(useStore(), alley);
  // A request is saved on the device before it is sent, so a saved request does not show that an answer was
  // lost. While `sending` is set, the screen stays as it was when the button was pressed.
  const [sending, setSending] = useState<{ readonly unanswered?: CreationRequest }>();
  const unanswered = sending ? sending.unanswered : slot.get();
  const teamSize = Number(rules.teamSize);
  const typedLeague = async () => {
    if (slot.get()) throw new Error("Another tab is setting up a league. Finish that first.");
    const { teams, members } = await rosterIn(
      { text: values.roster, columns: values.columns },
      teamSize,
      scoringIn(rules),
    );
    return { name: values.name.trim(), rules: rulesOf(rules, usual), teams, members };
  };
  const create = async (client: PinfallClient) => {
    setSending({ unanswered });
    try {
      const id = await createLeague(device, client, unanswered?.league ?? (await typedLeague()), alley);
      discard();
      replaceScreen(ADDRESSES.runLeague(id));
    } catch (failure) {
      setSending(undefined);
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
      <fieldset class="card" onKeyDown={enterMovesOn}>
        <Field
          label="League's name"
          value={values.name}
          onInput={(event) => change({ name: event.currentTarget.value })}
          autocapitalize="words"
          required
        />
        <RulesFields typed={rules} onChange={setRules} />
      </fieldset>
      <section class="card">
        <h2>Who bowls?</h2>
        <RosterInput
          text={values.roster}
          columns={values.columns}
          teamSize={teamSize}
          scoring={scoringIn(rules)}
          onChange={({ text, columns }) => change({ roster: text, columns })}
        />
      </section>
    </>
  );
  return (
    <Screen title="New league" back={alley && DESK}>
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

/**
 * Creates the league and returns its id. The request is saved with its idempotency key, so a retry after a lost
 * reply gets the same league and the same token. If an unanswered request is saved, that is sent in place of
 * `league`, so the caller must have told the user of it.
 */
async function createLeague(
  device: Device,
  { leagues }: PinfallClient,
  league: NewLeague,
  alley?: AlleyTicket,
): Promise<string> {
  const slot = creationSlot(device.store, alley);
  const isRepeat = slot.get() !== undefined;
  return sendSaved({
    slot,
    request: { key: secretKey(), league },
    send: async ({ key, league: asked }) => {
      const { id, name, token } = await (alley
        ? leagues.createAt(alley, asked, { key })
        : leagues.create(asked, { key }));
      if (!alley) device.store.league(id).set({ id, name, token, linkToSave: "due" });
      return id;
    },
    // A retry that is refused for a wrong secret does not show whether the earlier try arrived, so the request
    // stays saved.
    isFinal: (failure) => (hasStatus(failure, 401, 403) ? !isRepeat : isPinfallsRefusal(failure)),
  });
}

// Returns where the request to create a league is saved until it is answered. Whoever sends that request again
// gets the league's token. Closing a front desk must leave no way into its leagues on the device, so a desk's
// request is kept only for the life of the browser tab. The desk can find its leagues on the server anyway.
function creationSlot(store: DeviceStore, alley?: AlleyTicket): Slot<CreationRequest> {
  return alley ? store.inTab(`pinfall.founding.${alley.id}`) : store.onDevice("pinfall.founding");
}

// Until a rule is touched, the game is the alley's usual one. A draft that an earlier release saved lacks the newer rules.
function useRules(draft: TypedRules, save: (rules: TypedRules) => void, alley?: AlleyTicket) {
  const device = useDevice();
  const usual = useQuery(alley && savedAlleyQuery(device, alley)).answer?.scoring ?? "traditional";
  const [isTouched, setTouched] = useState(JSON.stringify(draft) !== JSON.stringify(DEFAULT_RULES));
  const setRules = (typed: TypedRules) => {
    setTouched(true);
    save(typed);
  };
  return {
    usual,
    setRules,
    rules: isTouched ? { ...DEFAULT_RULES, ...draft } : withScoring(DEFAULT_RULES, usual),
  };
}
