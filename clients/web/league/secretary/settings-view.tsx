// A league's settings: its name, its rules and its links, and leaving or deleting it.

import { useState } from "preact/hooks";
import { counted } from "../../../words.ts";
import { ADDRESSES } from "../../shared/addresses.ts";
import { Confirmation, DialogButton } from "../../shared/controls/dialog.tsx";
import { Field, Form, type Submission, textIn } from "../../shared/controls/form.tsx";
import { useDevice } from "../../shared/device.ts";
import { isSameName } from "../../shared/search.ts";
import { hasUnsentFor, leaveLeague } from "../match/open-game.tsx";
import { Links } from "./links.tsx";
import { changesBetween, useOffice } from "./office.ts";
import { RulesFields } from "./rules-fields.tsx";
import { playInWords, rulesOf, typedRulesOf } from "./typed-rules.ts";

const FORGETTING =
  "The league goes on, but this device forgets its token. Without a copy of the secretary's link, you cannot get back in.";
const UNSENT = "Some of what was entered here in its games has not been sent, and will be lost.";

export function SettingsView() {
  const device = useDevice();
  const { league, alley } = useOffice();
  const { teamSize, games } = league.rules;
  const leave = async () => {
    await leaveLeague(device, league.id);
    location.replace(alley ? ADDRESSES.desk : ADDRESSES.home);
  };
  return (
    <div class="office-settings">
      <div class="stack">
        <section class="card">
          <h2>Name</h2>
          <Renaming />
        </section>
        <section class="card">
          <h2>Rules</h2>
          <p>
            Teams of {teamSize} bowl {counted(games, "game")} a night. {playInWords(typedRulesOf(league.rules))}
          </p>
          <DialogButton text="Change the rules">{(close) => <RulesForm onDone={close} />}</DialogButton>
        </section>
      </div>
      <Links />
      <div class="buttons">
        {device.store.league(league.id).get() && (
          <Confirmation
            text="Forget on this device"
            warning={hasUnsentFor(device, league.id) ? `${FORGETTING} ${UNSENT}` : FORGETTING}
            onConfirm={leave}
          />
        )}
        <DialogButton text="Delete the league" kind="button danger">
          {() => <Deleting onDeleted={leave} />}
        </DialogButton>
      </div>
    </div>
  );
}

function Renaming() {
  const { store } = useDevice();
  const { client, league, ticket, onLeague } = useOffice();
  const rename = async (fields: FormData) => {
    const renamed = await client.leagues.change(ticket, { name: textIn(fields, "name") });
    const saved = store.league(league.id).get();
    if (saved) store.league(saved.id).set({ ...saved, name: renamed.name });
    onLeague(renamed);
  };
  return (
    <Form action="Rename" kind="inline second" onSubmit={rename}>
      <Field label="League's name" name="name" defaultValue={league.name} required />
    </Form>
  );
}

function RulesForm({ onDone }: { onDone: () => void }) {
  const { client, league, ticket, onLeague, reread } = useOffice();
  const [shown] = useState(() => typedRulesOf(league.rules));
  const [typed, setTyped] = useState(shown);
  const save = async () => {
    const rules = rulesOf({ ...typedRulesOf((await reread()).rules), ...changesBetween(shown, typed) });
    onLeague(await client.leagues.change(ticket, { rules }));
    onDone();
  };
  return (
    <Form action="Save rules" onSubmit={save}>
      <p class="banner">
        Rules hold for the whole season, so weeks that have been bowled are worked out again.
      </p>
      <RulesFields typed={typed} onChange={setTyped} />
    </Form>
  );
}

function Deleting({ onDeleted }: { onDeleted: () => Promise<void> }) {
  const { client, league, ticket } = useOffice();
  const { name, teams, members, schedule } = league;
  const remove = async (fields: FormData, { keyed }: Submission) => {
    if (!isSameName(textIn(fields, "name"), name)) throw new Error(`Type “${name}” to delete it.`);
    await client.leagues.delete(ticket, keyed(ticket.id));
    await onDeleted();
  };
  return (
    <Form action="Delete it for good" onSubmit={remove}>
      <p>All of this goes, for everyone, and cannot be brought back:</p>
      <ul class="losses">
        <li>
          {counted(teams.length, "team")} and {counted(members.length, "bowler")}, with their averages
        </li>
        <li>the schedule of {counted(schedule.length, "week")}, every score, and the standings</li>
        <li>the members' link and the secretary's</li>
      </ul>
      <p>
        Games that were bowled ball by ball stay.{" "}
        <a href={client.leagues.standingsUrl(league.id)} download>
          Download the standings
        </a>{" "}
        to keep a copy.
      </p>
      <Field label="Type the league's name" name="name" required />
    </Form>
  );
}
