// The form in which an invitation's code is typed.

import { Ticket } from "lucide-preact";
import { ADDRESSES } from "../shared/addresses.ts";
import { hasStatus } from "../shared/controls/attempt.tsx";
import { DialogButton } from "../shared/controls/dialog.tsx";
import { Field, Form, textIn } from "../shared/controls/form.tsx";
import { type Device, useDevice } from "../shared/device.ts";

export function JoinButton() {
  return (
    <DialogButton text="Join with a code" icon={Ticket}>
      {() => <CodeForm />}
    </DialogButton>
  );
}

function CodeForm() {
  const device = useDevice();
  return (
    <Form action="Join" kind="code" onSubmit={(fields) => join(device, textIn(fields, "code"))}>
      <p class="quiet">The front desk has the code, or whoever started the game, under Share.</p>
      <Field
        label="Invitation code"
        name="code"
        autocapitalize="characters"
        spellcheck={false}
        autofocus
        required
      />
    </Form>
  );
}

// Tries the code here, so that a mistyped one stays in its field to be put right.
async function join({ client }: Device, code: string): Promise<void> {
  await client.join(code).catch((failure: unknown) => {
    if (!hasStatus(failure, 404)) throw failure;
    throw new Error(
      "No game has that code. Check it, or ask for a new one: a code lasts an hour. A league's code goes under Leagues.",
    );
  });
  location.hash = ADDRESSES.join(code.normalize("NFKC").replace(/\W/g, ""));
}
