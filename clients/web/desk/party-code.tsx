// The code of a party that was just started at this desk, ready to be read out or scanned.

import { useState } from "preact/hooks";
import { ADDRESSES } from "../shared/addresses.ts";
import { useCache } from "../shared/cache.tsx";
import { Failure, useRetryAfterOutage } from "../shared/controls/attempt.tsx";
import { Button } from "../shared/controls/button.tsx";
import { QrCode } from "../shared/links.tsx";
import { useLoaded } from "../shared/on-demand.tsx";
import { useSharedOrigin } from "../shared/origin.ts";
import { alleyKey } from "../shared/queries.ts";
import { CODE_SHOWN_MS } from "./choice.ts";
import { useDesk } from "./desk.ts";

export function PartyCode({ gameId: id }: { gameId: string }) {
  const { client, ticket } = useDesk();
  const cache = useCache();
  const shared = useSharedOrigin();
  const [retries, setRetries] = useState(0);
  // The cache keeps the code, so that coming back to the lane shows the one that was read out.
  const query = {
    key: [...alleyKey(ticket.id), "code", id],
    read: () => client.invite({ id, token: ticket.token }, { pick: true }),
  };
  const { value, failure } = useLoaded(() => cache.readUnlessFresh(query, CODE_SHOWN_MS), [retries]);
  const retry = () => setRetries(retries + 1);
  useRetryAfterOutage(failure, retry);
  if (failure)
    return (
      <>
        <Failure of={failure} />
        <Button onPress={retry}>Make their code</Button>
      </>
    );
  return (
    <div class="party-code">
      <div>
        <small>Their code, for an hour</small>
        <output>{value?.code.replace(/^\w{4}/, "$&-") ?? "…"}</output>
      </div>
      {value && shared.isShared && (
        <QrCode shared={shared} address={ADDRESSES.join(value.code)} label="QR code to join" />
      )}
    </div>
  );
}
