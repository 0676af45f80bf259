// The members' link and the secretary's, and replacing the secretary's.

import { KeyRound } from "lucide-preact";
import { useRef, useState } from "preact/hooks";
import { ADDRESSES } from "../../shared/addresses.ts";
import { useCache, useQuery } from "../../shared/cache.tsx";
import { isUnanswered } from "../../shared/controls/attempt.tsx";
import { DialogButton } from "../../shared/controls/dialog.tsx";
import { Field, Form } from "../../shared/controls/form.tsx";
import { useDevice, useStore } from "../../shared/device.ts";
import { SharedLinks, type Sharing } from "../../shared/links.tsx";
import { leagueQuery } from "../../shared/queries.ts";
import { replaceToken } from "../../shared/saved-request.ts";
import type { SavedToken, Slot } from "../../shared/store.ts";
import { accessKey, passTokenToNextSeasons, useOpenedLeague } from "./opened-league.ts";

const FOR_MEMBERS = "Standings, results and the schedule, for everyone. It can change nothing.";
const FOR_SECRETARY = "Whoever has this link can change or delete the league. Keep it private.";
const IN_DOUBT = "No answer came, so the link may or may not have been replaced. Try again.";

export function secretaryLink(id: string, token: string): Sharing {
  return { name: "Secretary", address: ADDRESSES.runLeagueWith(id, token), note: FOR_SECRETARY };
}

/** The members' link and the secretary's. Neither ever contains the alley's token. */
export function Links() {
  const {
    league: { id },
    tokenEnded,
  } = useOpenedLeague();
  const { token, isInDoubt, replace } = useToken();
  // After a link had stopped, the new one is what the user came for, so it is shown first.
  const [hadEnded] = useState(tokenEnded);
  const members = { name: "Members", address: ADDRESSES.league(id), note: FOR_MEMBERS };
  const atDesk = (
    <>
      <p>
        The desk needs no link to run this league. A secretary's link lets somebody run it from their own
        device, and is shown here only once.
      </p>
      <ReplaceLink text="Make a new link" onConfirm={replace} />
    </>
  );
  return (
    <section class="card">
      <h2>Links</h2>
      {tokenEnded && (
        <>
          <p class="banner">
            The secretary's link has stopped, as whoever made it has lost their own. Make a new one, and send it
            to the secretary.
          </p>
          <ReplaceLink text="Make a new link" onConfirm={replace} />
          <details>
            <summary>The members' link</summary>
            <SharedLinks links={[members]} />
          </details>
        </>
      )}
      {!tokenEnded &&
        (token ? (
          <SharedLinks
            links={hadEnded ? [secretaryLink(id, token), members] : [members, secretaryLink(id, token)]}
          />
        ) : (
          <SharedLinks links={[members]} other={{ name: "Secretary", content: atDesk }} />
        ))}
      {isInDoubt && (
        <p class="banner">A new link got no answer. Replace it again before you pass the link on.</p>
      )}
      {token && !tokenEnded && <ReplaceLink text="Replace link" onConfirm={replace} />}
    </section>
  );
}

type Replace = (keepsNextSeasons: boolean) => Promise<unknown>;

function ReplaceLink({ text, onConfirm }: { text: string; onConfirm: Replace }) {
  const { tokenEnded } = useOpenedLeague();
  return (
    <DialogButton text={text} icon={KeyRound} kind={tokenEnded ? "button primary" : "button danger"}>
      {(close) => <ReplaceForm text={text} onConfirm={(keeps) => onConfirm(keeps).then(close)} />}
    </DialogButton>
  );
}

function ReplaceForm({ text, onConfirm }: { text: string; onConfirm: Replace }) {
  const { league, tokenEnded } = useOpenedLeague();
  // Another device may have started a next season since this tab was opened.
  useQuery(leagueQuery(league.id));
  const [keeps, setKeeps] = useState(false);
  const { name, nextSeasons = 0 } = league;
  const seasons = nextSeasons === 1 ? "the next season" : `the ${nextSeasons} next seasons`;
  return (
    <Form action={`Yes, ${text.toLowerCase()}`} onSubmit={() => onConfirm(keeps)}>
      <p>
        <bdi>{name}</bdi> gets a new secretary's link. The members' link goes on working.
      </p>
      <ul class="losses">
        {!tokenEnded && <li>The old secretary's link stops at once, on every other device.</li>}
        {!tokenEnded && (
          <li>In matches that it started, bowlers' phones can only keep score, and only for one more day.</li>
        )}
        {nextSeasons > 0 && !keeps && (
          <li>
            The secretary's link of {seasons} that it made stops too. A device that has this league's new link
            and had that one still gets in, and can pass on the new one.
          </li>
        )}
      </ul>
      {nextSeasons > 0 && (
        <Field
          label={`Keep the link of ${seasons} working`}
          type="checkbox"
          checked={keeps}
          onChange={(event) => setKeeps(event.currentTarget.checked)}
        />
      )}
    </Form>
  );
}

/** The league's own token, if this device knows it, and the way to replace it. */
function useToken() {
  const cache = useCache();
  const device = useDevice();
  const { client, league, ticket } = useOpenedLeague();
  const onDevice = useStore().league(ticket.id);
  const saved = onDevice.get();
  // A front desk runs the league with the alley's token, and must not save the league's own token on the
  // device. When a desk makes a new token for the league, that token is held only in memory.
  const held = useRef<SavedToken | undefined>({ token: "" });
  const inMemory: Slot<SavedToken> = {
    get: () => held.current,
    set: (token) => {
      held.current = token;
    },
  };
  // The new token is saved as `nextToken` before the request is sent, so `nextToken` alone does not show that
  // an answer was lost. While `sending` is set, `isInDoubt` keeps the value that it had.
  const [sending, setSending] = useState<{ readonly wasInDoubt: boolean }>();
  const isInDoubt = sending?.wasInDoubt ?? Boolean(saved?.nextToken);
  const replace: Replace = async (keeps) => {
    const send = (nextToken: string) =>
      client.leagues.replaceToken(ticket, nextToken, { keep: keeps ? ["leagues"] : undefined });
    setSending({ wasInDoubt: isInDoubt });
    await (saved ? replaceToken(onDevice, send) : replaceToken(inMemory, send))
      .finally(() => setSending(undefined))
      .catch((failure: unknown) => {
        // Looking for the device's token again finds out whether the replacement arrived after all.
        void cache.refresh(accessKey(ticket.id));
        throw isUnanswered(failure) ? new Error(IN_DOUBT) : failure;
      });
    // If this fails, each next season finds the new token when it is opened.
    await passTokenToNextSeasons(device, league).catch(() => undefined);
    await cache.refresh(accessKey(ticket.id));
  };
  return { token: saved?.token ?? held.current?.token, isInDoubt, replace };
}
