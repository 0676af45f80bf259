// The secretary's Settings tab: the league's name, rules and links, its next season, and forgetting or deleting it.

import { LogOut, Trash2 } from "lucide-preact";
import { isSimilarName } from "../../../files/similar-names.ts";
import { counted } from "../../../words.ts";
import { ADDRESSES, replaceScreen } from "../../shared/addresses.ts";
import { Field, Form, type Submission, textIn } from "../../shared/controls/form.tsx";
import { ActionList, confirmed } from "../../shared/controls/menu.tsx";
import { useDevice, useStore } from "../../shared/device.ts";
import { forgetLeague, hasUnsentFor } from "../game-access.tsx";
import { labelled, useEdit } from "./editing.ts";
import { Links } from "./links.tsx";
import { NextSeason } from "./next-season.tsx";
import { passTokenToNextSeasons, useOpenedLeague } from "./opened-league.ts";
import { Rules } from "./rules-change.tsx";

const FORGETTING =
  "The league goes on, but this device forgets it. Without a copy of the secretary's link, you cannot get back in.";
const UNSENT = "Some of what was entered here in its games has not been sent, and will be lost.";

export function SettingsTab() {
  const device = useDevice();
  const { league, alley } = useOpenedLeague();
  const isSaved = useStore().league(league.id).get() !== undefined;
  const leave = async () => {
    await forgetLeague(device, league.id);
    replaceScreen(alley ? ADDRESSES.desk : ADDRESSES.myLeagues);
  };
  return (
    <div class="office-settings">
      <div class="stack">
        <section class="card">
          <h2>Name</h2>
          <RenameForm />
        </section>
        <Rules />
        <NextSeason />
      </div>
      <Links />
      <ActionList
        actions={[
          isSaved &&
            confirmed({
              text: "Forget on this device",
              icon: LogOut,
              warning: hasUnsentFor(device, league.id) ? `${FORGETTING} ${UNSENT}` : FORGETTING,
              onConfirm: () => passTokenToNextSeasons(device, league).then(leave),
            }),
          {
            text: "Delete the league",
            icon: Trash2,
            danger: true,
            dialog: () => <DeleteForm onDeleted={leave} />,
          },
        ]}
      />
    </div>
  );
}

function RenameForm() {
  const { store } = useDevice();
  const { client, league, ticket } = useOpenedLeague();
  const edit = useEdit({ valuesIn: ({ name }) => ({ name }), inWords: labelled({ name: "League's name" }) });
  const rename = async () => {
    const { name } = await edit.save(({ changes, options }) =>
      client.leagues.change(ticket, { name: changes.name?.trim() }, options),
    );
    const saved = store.league(league.id).get();
    if (saved) store.league(saved.id).set({ ...saved, name });
  };
  return (
    <Form action="Rename" kind="inline second" onSubmit={rename}>
      <Field label="League's name" required {...edit.input("name")} />
    </Form>
  );
}

function DeleteForm({ onDeleted }: { onDeleted: () => Promise<void> }) {
  const { client, league, ticket } = useOpenedLeague();
  const device = useDevice();
  const { name, teams, members, schedule } = league;
  const remove = async (fields: FormData, { keyed }: Submission) => {
    if (!isSimilarName(textIn(fields, "name"), name)) throw new Error(`Type “${name}” to delete it.`);
    await passTokenToNextSeasons(device, league);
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
        {league.rules.dues && <li>the dues, and every payment</li>}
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
