// The ways into a front desk: creating an alley, or opening one by its link or by its id and token.

import { KeyRound, LogIn, Monitor, Plus } from "lucide-preact";
import { useState } from "preact/hooks";
import type { ScoringName } from "../../../domain/bowling/scoring.ts";
import { isPinfallsRefusal } from "../../client/errors.ts";
import type { Alley, AlleyTicket, PinfallClient } from "../../client/index.ts";
import { readAddress } from "../shared/addresses.ts";
import { Pending, useQuery } from "../shared/cache.tsx";
import { hasStatus, isUnanswered } from "../shared/controls/attempt.tsx";
import { Button } from "../shared/controls/button.tsx";
import { enterMovesOn, Field, Form, numberIn, type Submission, textIn } from "../shared/controls/form.tsx";
import { ActionList } from "../shared/controls/menu.tsx";
import { ScoringChoice } from "../shared/creation-fields.tsx";
import { CreationForm } from "../shared/creation-form.tsx";
import { DeadLink } from "../shared/dead-link.tsx";
import { savedAlleyQuery } from "../shared/desk-access.tsx";
import { useDevice, useStore } from "../shared/device.ts";
import { Notice, Screen } from "../shared/screen.tsx";
import type { SavedAlley } from "../shared/store.ts";
import { deviceZone } from "../shared/time-zone.ts";
import { personInWords } from "./roles.ts";
import { closingTheDesk, OwnersLinkCheck, signIn } from "./saved-alley.tsx";

const DEAD_LINK = "That opens no alley. It was cut short, or it has stopped working.";

/** Creates an alley, or opens one. Saving the alley makes `DeskScreen` show its floor. */
export function Entrance() {
  return (
    <Screen title="Front desk">
      <div class="notice">
        <Monitor />
        <h1>Front desk</h1>
        <p>Run an alley's lanes and keep its bowlers' averages.</p>
      </div>
      <section class="card">
        <NewAlleyForm />
      </section>
      <ActionList actions={[{ text: "I have an alley", icon: LogIn, dialog: () => <OpeningForm /> }]} />
    </Screen>
  );
}

/** Stands in for a desk that the server no longer lets in. `reason` says why, in words for the user. */
export function SignedOutDesk({ saved, reason }: { saved: SavedAlley; reason: string }) {
  return (
    <Screen title="Front desk">
      <div class="notice">
        <KeyRound />
        <h1>This desk is signed out</h1>
        <p role="alert">{reason}</p>
      </div>
      <section class="card">
        <OpeningForm id={saved.id} />
      </section>
      <ActionList
        actions={[
          !saved.role && { text: "Start a new alley", icon: Plus, dialog: () => <NewAlleyForm /> },
          // A link that no longer works is not worth saving.
          { ...closingTheDesk({ ...saved, linkToSave: undefined }), text: "Forget this alley" },
        ]}
      />
    </Screen>
  );
}

function NewAlleyForm() {
  const { store } = useDevice();
  const [scoring, setScoring] = useState<ScoringName>("traditional");
  const create = async ({ alleys }: PinfallClient, fields: FormData, { keyed }: Submission) => {
    const request = {
      name: textIn(fields, "name"),
      laneCount: numberIn(fields, "lanes") ?? 0,
      timeZone: deviceZone(),
      scoring,
    };
    const { id, token } = await alleys.create(request, keyed(request));
    store.alley.set({ id, token, linkToSave: "due" });
  };
  return (
    <CreationForm action="Create alley" icon={Plus} onCreate={create}>
      <fieldset class="stack" onKeyDown={enterMovesOn}>
        <Field label="Alley's name" name="name" required />
        <Field label="Lanes" name="lanes" type="number" min={1} defaultValue={12} required />
        <ScoringChoice label="Usual game" value={scoring} onChoose={setScoring} />
      </fieldset>
    </CreationForm>
  );
}

function OpeningForm({ id }: { id?: string }) {
  const { client, store } = useDevice();
  const open = async (fields: FormData) => {
    const ticket = ticketIn(fields);
    const alley = await client.alleys.get(ticket).catch((failure: unknown) => {
      throw isPinfallsRefusal(failure) && hasStatus(failure, 403, 404) ? new Error(DEAD_LINK) : failure;
    });
    signIn(store, ticket, alley);
  };
  return (
    <Form action="Open alley" icon={LogIn} onSubmit={open}>
      <p class="quiet">Paste your staff link or the owner's link, or scan its QR code with the camera.</p>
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
  const alley = read.answer;
  const present = store.alley.get();
  const other = present?.id === ticket.id ? undefined : present;
  if (read.failure && !isUnanswered(read.failure)) return <DeadLink of="alley" onClose={onClose} />;
  if (!alley) return <Notice title="Opening the desk…" action={read.failure && <Pending on={read} />} />;
  const open = () => {
    signIn(store, ticket, alley);
    onClose();
  };
  return (
    <Screen title="Front desk">
      <div class="notice">
        <Monitor />
        <h1>
          Open the desk of <bdi>{alley.name}</bdi>?
        </h1>
        <p>
          {other
            ? "Another alley's desk is open on this device. Close that first."
            : `This device will stay signed in as ${personInWords(alley.you)}.`}
        </p>
      </div>
      {other ? (
        <ActionList actions={[closingTheDesk(other)]} />
      ) : (
        <SignInForm you={alley.you} present={present} onSubmit={open} />
      )}
      <Button onPress={onClose}>Not now</Button>
    </Screen>
  );
}

interface SignInFormProps {
  readonly you: Alley["you"];
  /** The link to the same alley that this device has, which the new one takes the place of. */
  readonly present?: SavedAlley;
  readonly onSubmit: () => void;
}

// The present link is tried first, because nothing is lost with one that has stopped working.
function SignInForm({ you, present, onSubmit }: SignInFormProps) {
  const device = useDevice();
  const tried = useQuery(present && savedAlleyQuery(device, present));
  const displaced = isPinfallsRefusal(tried.failure) ? undefined : present;
  if (displaced && !tried.answer) return <Pending on={tried} />;
  return (
    <Form action="Open the desk" icon={LogIn} onSubmit={onSubmit}>
      {displaced && !displaced.role && you.role !== "owner" && <OwnersLinkCheck saved={displaced} />}
      {displaced?.role && (
        <p class="banner">
          This signs <bdi>{displaced.name}</bdi> out here. They will need their link to sign in again.
          {you.role === "owner" && " Until you close the desk, anybody at this device can delete the alley."}
        </p>
      )}
    </Form>
  );
}
