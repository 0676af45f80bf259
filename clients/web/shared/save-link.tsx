// Has people save the link of an account, a league or an alley. There is no password, so it is the only way back in.

import { Check, ChevronRight, KeyRound } from "lucide-preact";
import { useState } from "preact/hooks";
import { Button } from "./controls/button.tsx";
import { Dialog } from "./controls/dialog.tsx";
import { SharedLinks, type Sharing } from "./links.tsx";
import type { SavedToken, Slot } from "./store.ts";

interface SaveLinkProps<Saved> {
  /** Where the device keeps the link's token. The screen must follow the store. */
  readonly owner: Slot<Saved>;
  readonly linkWith: (token: string) => Sharing;
  /** What the link opens, such as "your games". */
  readonly opens: string;
}

/**
 * Opens the step that saves a link, once that link has been made or replaced. If the user puts it off, a reminder
 * stays. Shows nothing for a link that has been saved.
 */
export function SaveLink<Saved extends SavedToken>({ owner, linkWith, opens }: SaveLinkProps<Saved>) {
  const saved = owner.get();
  const [firstToken] = useState(saved?.token);
  const mark = (linkToSave: SavedToken["linkToSave"]) => {
    const latest = owner.get();
    // Another tab may have signed out or replaced the link. And the step reports that it has closed even after "I
    // have saved it", which must not bring the reminder back.
    if (latest?.linkToSave && latest.token === saved?.token) owner.set({ ...latest, linkToSave });
  };
  if (!saved?.linkToSave) return null;
  return (
    <>
      <Button kind="row link-reminder" icon={KeyRound} label="Save your link" onPress={() => mark("due")}>
        <span>
          Save your link <small>{`It is the only way back to ${opens}.`}</small>
        </span>
        <ChevronRight />
      </Button>
      {saved.linkToSave === "due" && (
        <SavingStep
          key={saved.token}
          link={linkWith(saved.token)}
          opens={opens}
          isReplacement={saved.token !== firstToken}
          onSaved={() => mark(undefined)}
          onPutOff={() => mark("put-off")}
        />
      )}
    </>
  );
}

interface SavingStepProps {
  readonly link: Sharing;
  readonly opens: string;
  readonly isReplacement: boolean;
  readonly onSaved: () => void;
  readonly onPutOff: () => void;
}

function SavingStep({ link, opens, isReplacement, onSaved, onPutOff }: SavingStepProps) {
  const [isTaken, setIsTaken] = useState(false);
  return (
    <Dialog title="Save your link" onClose={isTaken ? onSaved : onPutOff}>
      <div class="save-link">
        {isReplacement && <p class="banner">This link is new. The old one has stopped working.</p>}
        <p>
          {`There is no password. If this device is lost or forgets you, this link is the only way back to ${opens}. `}
          <b>Send it to yourself, or put it in your notes.</b>
        </p>
        <SharedLinks links={[link]} onTaken={() => setIsTaken(true)} />
        <Button kind={isTaken ? "button strong" : "button"} icon={Check} onPress={onSaved}>
          I have saved it
        </Button>
      </div>
    </Dialog>
  );
}
