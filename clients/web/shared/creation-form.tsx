// A form that creates a game, an account, an alley or a league. It asks for the operator's secret if the server
// wants one.

import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { PinfallClient } from "../../client/index.ts";
import { hasStatus } from "./controls/attempt.tsx";
import { Form, type Submission } from "./controls/form.tsx";
import { useDevice } from "./device.ts";
import { SecretField, secretIn } from "./secret-field.tsx";
import { clientWith } from "./whole-client.ts";

type Create = (client: PinfallClient, fields: FormData, submission: Submission) => Promise<unknown>;

interface CreationProps {
  readonly action: string;
  readonly icon?: LucideIcon;
  readonly onCreate: Create;
  readonly children?: ComponentChildren;
}

export function CreationForm({ action, icon, onCreate, children }: CreationProps) {
  const { store } = useDevice();
  const [guarded, setGuarded] = useState(false);
  const submit = async (fields: FormData, submission: Submission) => {
    const secret = secretIn(fields) || store.secret.get() || undefined;
    await onCreate(clientWith(secret), fields, submission).catch((failure: unknown) => {
      if (!hasStatus(failure, 401, 403)) throw failure;
      setGuarded(true);
      throw new Error(secret ? "That secret was not accepted." : "This service needs its operator's secret.");
    });
    if (secret) store.secret.set(secret);
  };
  return (
    <Form action={action} icon={icon} onSubmit={submit}>
      {children}
      {guarded && <SecretField />}
    </Form>
  );
}
