// The desk's Settings dialog: the alley's name and lanes, the owner's link, replacing it, and deleting the alley.

import { Code, KeyRound, MonitorSmartphone, QrCode, SlidersHorizontal, Trash2, UserCog } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Kept } from "../../../domain/alley/access.ts";
import { isSimilarName } from "../../files/similar-names.ts";
import { counted } from "../../words.ts";
import { ADDRESSES } from "../shared/addresses.ts";
import { Button, LinkButton } from "../shared/controls/button.tsx";
import { Field, Form, type Submission, textIn } from "../shared/controls/form.tsx";
import { ActionList } from "../shared/controls/menu.tsx";
import { useDevice } from "../shared/device.ts";
import { Copyable, SharedLinks } from "../shared/links.tsx";
import { useDesk } from "./desk.ts";
import { EndAccessForm } from "./ending-access.tsx";
import { useRegulars } from "./regulars.tsx";
import { forgetAlley, ownersLink, replaceAlleyToken, savedGamesOfAlley } from "./saved-alley.tsx";
import { SettingsForm } from "./settings-form.tsx";

export function DeskSettings({ onReplaced }: { onReplaced: () => void }) {
  const device = useDevice();
  const { ticket, may, withRefresh: change } = useDesk();
  const replace = (keep: Kept[]) => change(replaceAlleyToken(device, ticket, keep)).then(onReplaced);
  const replacing = (
    <EndAccessForm action="Yes, replace link" onConfirm={replace}>
      You get a new owner's link. The old one stops working at once, on every other device. The lanes' screens
      and the lobby board go on.
    </EndAccessForm>
  );
  return (
    <ActionList
      actions={[
        {
          text: "Name, lanes, game and time zone",
          icon: SlidersHorizontal,
          dialog: (close) => <SettingsForm onDone={close} />,
        },
        may("manageStaff") && {
          text: "Add a desk",
          icon: MonitorSmartphone,
          address: ADDRESSES.deskPage("staff"),
        },
        !ticket.role && { text: "Owner's link", icon: QrCode, dialog: () => <OwnersLink /> },
        may("replaceAlleyToken") && {
          text: "Replace link",
          icon: KeyRound,
          danger: true,
          dialog: () => replacing,
        },
        may("deleteAlley") && {
          text: "Delete the alley",
          icon: Trash2,
          danger: true,
          dialog: () => <DeleteAlleyForm />,
        },
      ]}
    />
  );
}

// The link is not shown at first, so that an owner who only wants to let somebody in takes the other way.
function OwnersLink() {
  const { ticket } = useDesk();
  const [isShown, setShown] = useState(false);
  if (isShown)
    return (
      <>
        <SharedLinks links={[ownersLink(ticket)]} />
        <ActionList actions={[{ text: "Id and token", icon: Code, dialog: () => <IdAndToken /> }]} />
      </>
    );
  return (
    <>
      <p>This link is for you alone. Whoever has it can delete the alley, or lock you out of it.</p>
      <LinkButton kind="button primary" icon={UserCog} address={ADDRESSES.deskPage("staff")}>
        Make a staff link instead
      </LinkButton>
      <Button onPress={() => setShown(true)}>Show my link</Button>
    </>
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
        <li>the lobby board, the log, and the links of the owner and the staff</li>
      </ul>
      <Field label="Type the alley's name" name="name" required />
    </Form>
  );
}
