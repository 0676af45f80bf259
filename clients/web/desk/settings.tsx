// The desk's Settings dialog: the alley's link, id and token, replacing them, and deleting the alley.

import { Code, KeyRound, QrCode, Trash2 } from "lucide-preact";
import { isSimilarName } from "../../files/similar-names.ts";
import { counted } from "../../words.ts";
import { Field, Form, type Submission, textIn } from "../shared/controls/form.tsx";
import { ActionList, confirmed } from "../shared/controls/menu.tsx";
import { useDevice } from "../shared/device.ts";
import { Copyable, SharedLinks } from "../shared/links.tsx";
import { useDesk } from "./desk.ts";
import { deskLink } from "./entrance.tsx";
import { useRegulars } from "./regulars.tsx";
import { forgetAlley, replaceAlleyToken, savedGamesOfAlley } from "./saved-alley.tsx";

const REPLACE_WARNING =
  "The old link and its token stop working at once, at every other desk too. Scoring links, screens and pinsetters go on working.";

export function DeskSettings({ onReplaced }: { onReplaced: () => void }) {
  const device = useDevice();
  const { ticket, withRefresh: change } = useDesk();
  const replace = () => change(replaceAlleyToken(device, ticket)).then(onReplaced);
  return (
    <ActionList
      actions={[
        { text: "Add a desk", icon: QrCode, dialog: () => <SharedLinks links={[deskLink(ticket)]} /> },
        { text: "Id and token", icon: Code, dialog: () => <IdAndToken /> },
        confirmed({ text: "Replace link", icon: KeyRound, warning: REPLACE_WARNING, onConfirm: replace }),
        { text: "Delete the alley", icon: Trash2, danger: true, dialog: () => <DeleteAlleyForm /> },
      ]}
    />
  );
}

function IdAndToken() {
  const { ticket } = useDesk();
  return (
    <>
      <p>A program needs these to run the alley. Keep them private.</p>
      <h3>Alley's id</h3>
      <Copyable label="Alley's id" text={ticket.id} />
      <h3>Alley's token</h3>
      <Copyable key={ticket.token} label="Alley's token" text={ticket.token} />
    </>
  );
}

function DeleteAlleyForm() {
  const device = useDevice();
  const { client, ticket, alley, lanes } = useDesk();
  const regulars = useRegulars().answer;
  const inPlay = new Set(lanes.filter(({ status }) => status === "playing").map(({ gameId }) => gameId));
  const remove = async (fields: FormData, { keyed }: Submission) => {
    if (!isSimilarName(textIn(fields, "name"), alley.name))
      throw new Error(`Type “${alley.name}” to delete it.`);
    // Asked first, because the server cannot say which games were the alley's once the alley is deleted.
    const savedGames = await savedGamesOfAlley(device, ticket);
    await client.alleys.delete(ticket, keyed(ticket.id));
    await forgetAlley(device, savedGames);
  };
  return (
    <Form action="Delete it for good" onSubmit={remove}>
      <p>All of this goes, at every desk, and cannot be brought back:</p>
      <ul class="losses">
        <li>{counted(alley.laneCount, "lane")}, with their screens' links and pinsetters' tokens</li>
        <li>every game ever bowled here{inPlay.size > 0 && `, and ${inPlay.size} being played now`}</li>
        <li>
          {regulars ? counted(regulars.length, "regular") : "all regulars"}, with their averages and pages
        </li>
        <li>its leagues, with their scores and standings</li>
        <li>the lobby board, and the alley's link</li>
      </ul>
      <Field label="Type the alley's name" name="name" required />
    </Form>
  );
}
