// The way in to the front desk: create an alley, or open one with its id and token.

import type { ComponentChildren } from "preact";
import type { AlleyTicket, PinfallClient } from "../../client/index.ts";
import { Field, Form, numberIn, type Submission, textIn } from "../shared/controls/form.tsx";
import { Screen } from "../shared/controls/screen.tsx";
import { CreationForm } from "../shared/creation-form.tsx";
import { useDevice } from "../shared/device.ts";

interface EntranceProps {
  readonly onOpen: (alley: AlleyTicket) => void;
  /** The alley that was open, and why it no longer is. */
  readonly id?: string;
  readonly reason?: string;
  readonly tools?: ComponentChildren;
}

export function Entrance({ onOpen, id, reason, tools }: EntranceProps) {
  const { client } = useDevice();
  const create = async ({ alleys }: PinfallClient, fields: FormData, { keyed }: Submission) => {
    const asked = { name: textIn(fields, "name"), laneCount: numberIn(fields, "lanes") ?? 0 };
    onOpen(await alleys.create(asked, keyed(asked)));
  };
  const open = async (fields: FormData) => {
    const ticket = { id: pastedIn(fields, "id"), token: pastedIn(fields, "token") };
    await client.alleys.get(ticket);
    onOpen(ticket);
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

// Mail and chat programs add quotes, spaces and invisible marks. No id or token has any, and no header can carry them.
function pastedIn(fields: FormData, name: string): string {
  const pasted = textIn(fields, name).replace(/[\p{Quotation_Mark}`\p{Cf}\s]/gu, "");
  const stray = pasted.match(/[^\w.~+/=-]/u);
  if (stray) throw new Error(`An alley's ${name} cannot have “${stray[0]}” in it. Copy it again.`);
  if (!pasted) throw new Error(`The alley's ${name} is missing.`);
  return pasted;
}
