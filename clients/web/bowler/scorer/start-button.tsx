// The button that starts another game for a party. Where there is a choice, it first asks who is staying.

import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Dialog } from "../../shared/controls/dialog.tsx";
import { Form } from "../../shared/controls/form.tsx";
import { isWorthAsking, type Party, StayingFields, turnoverIn } from "../../shared/staying.tsx";

export type Turnover = ReturnType<typeof turnoverIn>;

interface StartButtonProps {
  readonly text: string;
  readonly icon: LucideIcon;
  readonly kind?: string;
  readonly party: Party;
  /** The text of the button under the question. */
  readonly action: string;
  /** Asked at each tap, which does nothing if it returns false. */
  readonly isPossible?: () => boolean;
  /** Gets no turnover if nothing was asked. */
  readonly onStart: (turnover?: Turnover) => Promise<unknown>;
  /** Shown above the button. */
  readonly children?: ComponentChildren;
}

export function StartButton({
  text,
  icon,
  kind,
  party,
  action,
  isPossible = () => true,
  onStart,
  children,
}: StartButtonProps) {
  const [asking, setAsking] = useState(false);
  const begin = () => isPossible() && (isWorthAsking(party) ? setAsking(true) : onStart());
  return (
    <>
      <Form action={text} icon={icon} kind={kind} onSubmit={begin}>
        {children}
      </Form>
      {asking && (
        <Dialog title="Who is staying?" onClose={() => setAsking(false)}>
          <Form
            action={action}
            kind="who-stays"
            onSubmit={(fields) => isPossible() && onStart(turnoverIn(fields, party))}
          >
            <StayingFields game={party.game} series={party.series} />
          </Form>
        </Dialog>
      )}
    </>
  );
}
