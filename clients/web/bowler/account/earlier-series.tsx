// Offers to add the games that this device scored without the account.

import { useRef } from "preact/hooks";
import type { Account } from "../../../client/index.ts";
import { failureInWords } from "../../shared/controls/attempt.tsx";
import { Form, numberIn } from "../../shared/controls/form.tsx";
import { type Device, useDevice, useOutboxes } from "../../shared/device.ts";
import { namesIn, timeInWords } from "../../shared/words.ts";
import { type Claimable, claim, claimableOn } from "./claims.ts";
import { isNamesake, MeChoice } from "./me-choice.tsx";

export function EarlierSeries({ account, onClaimed }: { account: Account; onClaimed: () => void }) {
  const device = useDevice();
  useOutboxes();
  const all = claimableOn(device);
  // It stays open once it has opened, so that a failure is not folded away.
  const isLikely = useRef(false);
  if (all.length === 0) return null;
  isLikely.current ||= all.some(({ names }) => names.some(([, name]) => isNamesake(account, name)));
  return (
    <details class="card account earlier" open={isLikely.current}>
      <summary>Add games from this device</summary>
      <Form action="Add to my games" onSubmit={(fields) => claimPicked(device, all, fields).finally(onClaimed)}>
        <p class="quiet">Say which player you were, and the game counts for you.</p>
        {all.map((series) => (
          <MeChoice
            key={series.saved.id}
            label={titleOf(series)}
            name={series.saved.id}
            account={account}
            names={series.names}
          />
        ))}
      </Form>
    </details>
  );
}

// One that is refused does not hold up the others.
async function claimPicked(device: Device, all: readonly Claimable[], fields: FormData): Promise<void> {
  const picked = all.filter(({ saved }) => numberIn(fields, saved.id));
  if (picked.length === 0) throw new Error("Pick your name in at least one game.");
  const failures: string[] = [];
  for (const series of picked)
    await claim(device, series, numberIn(fields, series.saved.id) ?? 0).catch((failure: Error) =>
      failures.push(`${titleOf(series)}: ${failureInWords(failure)}`),
    );
  if (failures.length > 0) throw new Error(failures[0]);
}

function titleOf({ outbox: { state } }: Claimable): string {
  return `${namesIn(state.game)} · ${timeInWords(state.game.playedAt)}`;
}
