// The ways into a front desk: creating an alley, or opening one by its link or by its id and token.

import { LogIn, Monitor, Plus } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { AlleyTicket, PinfallClient } from "../../client/index.ts";
import { ADDRESSES, readAddress } from "../shared/addresses.ts";
import { Pending, useQuery } from "../shared/cache.tsx";
import { isUnanswered } from "../shared/controls/attempt.tsx";
import { Button } from "../shared/controls/button.tsx";
import { enterMovesOn, Field, Form, numberIn, type Submission, textIn } from "../shared/controls/form.tsx";
import { ActionList } from "../shared/controls/menu.tsx";
import { CreationForm } from "../shared/creation-form.tsx";
import { DeadLink } from "../shared/dead-link.tsx";
import { useDevice, useStore } from "../shared/device.ts";
import type { Sharing } from "../shared/links.tsx";
import { Notice, Screen } from "../shared/screen.tsx";
import { closingTheDesk } from "./saved-alley.tsx";

const LINK_NOTE =
  "It opens the desk on another device. Whoever has it can run or delete the alley, so keep it private.";

export function deskLink({ id, token }: AlleyTicket): Sharing {
  return { name: "Desk", address: ADDRESSES.openDeskWith(id, token), note: LINK_NOTE };
}

interface EntranceProps {
  /** The id of the saved alley, if the server no longer lets this device in. */
  readonly id?: string;
  /** Why the server no longer lets this device in, in words for the user. */
  readonly reason?: string;
  readonly tools?: ComponentChildren;
}

/** Creates an alley, or opens one. Saving the alley makes `DeskScreen` show its floor. */
export function Entrance({ id, reason, tools }: EntranceProps) {
  return (
    <Screen title="Front desk" tools={tools}>
      <div class="notice">
        <Monitor />
        <h1>Front desk</h1>
        <p class={reason && "failure"}>{reason ?? "Run an alley's lanes and keep its bowlers' averages."}</p>
      </div>
      <section class="card">{reason ? <OpeningForm id={id} /> : <NewAlleyForm />}</section>
      <ActionList
        actions={[
          reason
            ? { text: "Start a new alley", icon: Plus, dialog: () => <NewAlleyForm /> }
            : { text: "I have an alley", icon: LogIn, dialog: () => <OpeningForm /> },
        ]}
      />
    </Screen>
  );
}

function NewAlleyForm() {
  const { store } = useDevice();
  const create = async ({ alleys }: PinfallClient, fields: FormData, { keyed }: Submission) => {
    const request = { name: textIn(fields, "name"), laneCount: numberIn(fields, "lanes") ?? 0 };
    const { id, token } = await alleys.create(request, keyed(request));
    store.alley.set({ id, token, linkToSave: "due" });
  };
  return (
    <CreationForm action="Create alley" icon={Plus} onCreate={create}>
      <fieldset class="stack" onKeyDown={enterMovesOn}>
        <Field label="Alley's name" name="name" required />
        <Field label="Lanes" name="lanes" type="number" min={1} defaultValue={12} required />
      </fieldset>
    </CreationForm>
  );
}

function OpeningForm({ id }: { id?: string }) {
  const { client, store } = useDevice();
  const open = async (fields: FormData) => {
    const ticket = ticketIn(fields);
    await client.alleys.get(ticket);
    store.alley.set(ticket);
  };
  return (
    <Form action="Open alley" icon={LogIn} onSubmit={open}>
      <p class="quiet">Paste the link that you saved. Any desk that is open has it under Settings.</p>
      <Field label="Alley's link" name="link" autocapitalize="none" spellcheck={false} />
      <details>
        <summary>Use an id and token</summary>
        <div class="stack">
          <Field label="Alley's id" name="id" defaultValue={id} autocapitalize="none" />
          <Field label="Alley's token" name="token" type="password" />
        </div>
      </details>
    </Form>
  );
}

function ticketIn(fields: FormData): AlleyTicket {
  const [link, token] = [textIn(fields, "link"), textIn(fields, "token")];
  if (!link && token) return checked({ id: textIn(fields, "id"), token });
  if (!link) throw new Error("Paste the alley's link, or give its id and token.");
  const { collection, id, detail } = readAddress(link.replace(/^[^#]*/, ""));
  if (collection !== "desk" || !detail) throw new Error("That is not an alley's link. Copy all of it.");
  return checked({ id, token: detail });
}

function checked({ id, token }: AlleyTicket): AlleyTicket {
  return { id: cleaned(id, "id"), token: cleaned(token, "token") };
}

// Mail and chat programs put quotes, spaces and invisible marks around pasted text. No id or token contains those, so
// they are dropped. Any other odd character gets its own error, because an HTTP header may be unable to carry it.
function cleaned(text: string, name: string): string {
  const pasted = text.replace(/[\p{Quotation_Mark}`\p{Cf}\s]/gu, "");
  const stray = pasted.match(/[^\w.~+/=-]/u);
  if (stray) throw new Error(`An alley's ${name} cannot have “${stray[0]}” in it. Copy it again.`);
  if (!pasted) throw new Error(`The alley's ${name} is missing.`);
  return pasted;
}

/**
 * Asks before opening the desk of a link. Anybody can send a link to their own alley, and it must not take the place
 * of the alley that this device has.
 */
export function OfferedAlley({ ticket, onClose }: { ticket: AlleyTicket; onClose: () => void }) {
  const store = useStore();
  const read = useQuery({ key: ["offered-alley", ticket], read: ({ alleys }) => alleys.get(ticket) });
  const present = store.alley.get();
  const other = present?.id === ticket.id ? undefined : present;
  const open = () => {
    store.alley.set(ticket);
    onClose();
  };
  if (read.failure && !isUnanswered(read.failure)) return <DeadLink of="alley" onClose={onClose} />;
  if (!read.answer) return <Notice title="Opening the desk…" action={read.failure && <Pending on={read} />} />;
  return (
    <Screen title="Front desk">
      <div class="notice">
        <Monitor />
        <h1>
          Open the desk of <bdi>{read.answer.name}</bdi>?
        </h1>
        <p>
          {other
            ? "Another alley's desk is open on this device. Close that first."
            : "This device will run its lanes."}
        </p>
      </div>
      {other ? (
        <ActionList actions={[closingTheDesk(other)]} />
      ) : (
        <Form action="Open the desk" icon={LogIn} onSubmit={open} />
      )}
      <Button onPress={onClose}>Not now</Button>
    </Screen>
  );
}
