// A league's two links, and replacing the token that the secretary's has. Neither ever has the alley's token.

import { useState } from "preact/hooks";
import { secretKey } from "../../../client/keys.ts";
import { ADDRESSES } from "../../shared/addresses.ts";
import { isUnanswered } from "../../shared/controls/attempt.tsx";
import { Confirmation } from "../../shared/controls/dialog.tsx";
import { useDevice } from "../../shared/device.ts";
import { SharedLinks } from "../../shared/links.tsx";
import { useOffice } from "./office.ts";

const FOR_MEMBERS = "Standings, results and the schedule, for everyone. It can change nothing.";
const FOR_SECRETARY = "Whoever has this link can change or delete the league. Keep a copy somewhere private.";
const REPLACING =
  "Any secretary's link from before stops working at once, on every other device. The members' link goes on working.";
const IN_DOUBT = "No answer came, so the token may or may not have been replaced. Try again.";

export function Links() {
  const { id } = useOffice().league;
  const { token, isInDoubt, replace } = useToken();
  const members = { name: "Members", address: ADDRESSES.league(id), note: FOR_MEMBERS };
  const secretary = {
    name: "Secretary",
    address: ADDRESSES.runLeagueWith(id, token ?? ""),
    note: FOR_SECRETARY,
  };
  const atDesk = (
    <>
      <p>
        The desk runs this league with the alley's token. A secretary's link lets somebody run it from their own
        device, and is shown here only once.
      </p>
      <Confirmation text="Make a new link" warning={REPLACING} onConfirm={replace} />
    </>
  );
  return (
    <section class="card">
      <h2>Links</h2>
      {token ? (
        <SharedLinks links={[members, secretary]} />
      ) : (
        <SharedLinks links={[members]} other={{ name: "Secretary", content: atDesk }} />
      )}
      {isInDoubt && (
        <p class="banner">A new token got no answer. Replace it again before you pass the link on.</p>
      )}
      {token && <Confirmation text="Replace token" warning={REPLACING} onConfirm={replace} />}
    </section>
  );
}

// A device that keeps the league saves the new token before it is sent, so that a lost reply locks nobody out. A desk
// saves none, as it needs none.
function useToken() {
  const { store } = useDevice();
  const { client, ticket, reopen } = useOffice();
  const saved = store.league(ticket.id).get();
  const [made, setMade] = useState<string>();
  const [fresh, setFresh] = useState(() => secretKey() as string);
  const replace = async () => {
    // An earlier try may still arrive, so every try sends the same token.
    const nextToken = saved?.nextToken ?? fresh;
    if (saved) store.league(saved.id).set({ ...saved, nextToken });
    await client.leagues.replaceToken(ticket, nextToken).catch((failure: unknown) => {
      void reopen();
      throw isUnanswered(failure) ? new Error(IN_DOUBT) : failure;
    });
    if (saved) store.league(saved.id).set({ id: saved.id, name: saved.name, token: nextToken });
    setMade(nextToken);
    setFresh(secretKey() as string);
    await reopen();
  };
  return { token: saved?.token ?? made, isInDoubt: Boolean(saved?.nextToken), replace };
}
