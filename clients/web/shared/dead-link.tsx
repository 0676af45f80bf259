// The screen for an account's or an alley's link that the server does not accept.

import { Unlink } from "lucide-preact";
import { Button } from "./controls/button.tsx";
import { Notice } from "./screen.tsx";

const WAYS_OUT = { account: "Go to My games", alley: "Go to the front desk" } as const;

export function DeadLink({ of, onClose }: { of: keyof typeof WAYS_OUT; onClose: () => void }) {
  const action = (
    <Button kind="button primary" onPress={onClose}>
      {WAYS_OUT[of]}
    </Button>
  );
  return (
    <Notice title={`That link opens no ${of}`} icon={Unlink} action={action}>
      {`It was cut short or replaced, or the ${of} was deleted. Nothing on this device has changed.`}
    </Notice>
  );
}
