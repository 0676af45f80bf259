// The front desk's screen. It shows the floor of the alley that this device has saved, or else the forms to open one.

import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import type { AlleyTicket, PinfallClient } from "../../client/index.ts";
import { hasStatus, isUnanswered } from "../shared/controls/attempt.tsx";
import { Field, Form, numberIn, type Submission, textIn } from "../shared/controls/form.tsx";
import { TaskContext, useTask } from "../shared/controls/task.tsx";
import { CreationForm } from "../shared/creation-form.tsx";
import { useDevice, useStore } from "../shared/device.ts";
import { Notice, Screen } from "../shared/screen.tsx";
import { Floor } from "./floor.tsx";
import { CloseDesk, useSavedAlley } from "./saved-alley.tsx";

// Version 0.1.0 saved the scoring tokens of the games that it started under this key. Nothing reads those
// tokens, and closing the desk would leave them behind, so `DeskScreen` erases them.
const OLD_BOOKINGS_KEY = "pinfall.bookings";

export function DeskScreen() {
  const store = useStore();
  const { outboxes } = useDevice();
  const saved = store.alley.get();
  useEffect(() => store.onDevice(OLD_BOOKINGS_KEY).set(undefined), [store]);
  // Balls that the server refused because the alley's token had been replaced are sent again with the current token.
  useEffect(() => void outboxes.resume(), [saved?.token]);
  return saved ? <SavedDesk key={saved.id} ticket={saved} /> : <Entrance />;
}

function SavedDesk({ ticket }: { ticket: AlleyTicket }) {
  const { answer: alley, failure, refresh, wasReplaced } = useSavedAlley(ticket);
  const shutOut = whyShutOut(failure);
  const { dialog, begin } = useTask(refresh, shutOut);
  const closeDesk = <CloseDesk ticket={ticket} />;
  // An open dialog stays, with the reason above it, so that the clerk does not lose what they were typing.
  if (shutOut && !dialog) return <Entrance id={ticket.id} reason={shutOut} tools={closeDesk} />;
  if (!alley && failure) return <Notice title="Waiting for the network…">{closeDesk}</Notice>;
  if (!alley) return <Notice title="Opening the desk…" />;
  return (
    <TaskContext.Provider value={begin}>
      <Floor ticket={ticket} alley={alley} tools={closeDesk}>
        {wasReplaced && (
          <p class="banner" role="alert">
            The alley's token was replaced after all. Copy the new one from Settings: other desks need it.
          </p>
        )}
        {dialog}
      </Floor>
    </TaskContext.Provider>
  );
}

function whyShutOut(failure?: Error): string | undefined {
  if (isUnanswered(failure)) return undefined;
  if (hasStatus(failure, 404)) return "This alley has been deleted.";
  return hasStatus(failure, 401, 403) ? "The saved token no longer opens the alley." : undefined;
}

interface EntranceProps {
  /** The id of the saved alley, if the server no longer lets this device in. */
  readonly id?: string;
  /** Why the server no longer lets this device in, in words for the user. */
  readonly reason?: string;
  readonly tools?: ComponentChildren;
}

/** Opens an alley with its id and token, or creates one. Saving the alley makes `DeskScreen` show its floor. */
function Entrance({ id, reason, tools }: EntranceProps) {
  const { client, store } = useDevice();
  const save = ({ id, token }: AlleyTicket) => store.alley.set({ id, token });
  const create = async ({ alleys }: PinfallClient, fields: FormData, { keyed }: Submission) => {
    const request = { name: textIn(fields, "name"), laneCount: numberIn(fields, "lanes") ?? 0 };
    save(await alleys.create(request, keyed(request)));
  };
  const open = async (fields: FormData) => {
    const ticket = { id: pastedIn(fields, "id"), token: pastedIn(fields, "token") };
    await client.alleys.get(ticket);
    save(ticket);
  };
  return (
    <Screen title="Front desk" tools={tools}>
      <div class="welcome">
        <h1>Front desk</h1>
        <p class={reason ? "failure" : "quiet"}>
          {reason ?? "Run an alley's lanes and keep its bowlers' averages."}
        </p>
      </div>
      <section class="card">
        <h2>An alley you have</h2>
        <p class="quiet">Its id and token are under Settings, at any desk that is open.</p>
        <Form action="Open alley" onSubmit={open}>
          <Field label="Alley's id" name="id" defaultValue={id} autocapitalize="none" required />
          <Field label="Alley's token" name="token" type="password" required />
        </Form>
      </section>
      <section class="card">
        <h2>A new alley</h2>
        <CreationForm action="Create alley" onCreate={create}>
          <Field label="Alley's name" name="name" required />
          <Field label="Lanes" name="lanes" type="number" min={1} defaultValue={12} required />
        </CreationForm>
      </section>
    </Screen>
  );
}

// Mail and chat programs put quotes, spaces and invisible marks around pasted text. No id or token contains those, so
// they are dropped. Any other odd character gets its own error, because an HTTP header may be unable to carry it.
function pastedIn(fields: FormData, name: string): string {
  const pasted = textIn(fields, name).replace(/[\p{Quotation_Mark}`\p{Cf}\s]/gu, "");
  const stray = pasted.match(/[^\w.~+/=-]/u);
  if (stray) throw new Error(`An alley's ${name} cannot have “${stray[0]}” in it. Copy it again.`);
  if (!pasted) throw new Error(`The alley's ${name} is missing.`);
  return pasted;
}
