// Starts the league's next season, as a new league.

import { CalendarPlus } from "lucide-preact";
import { useState } from "preact/hooks";
import { membersIn, teamsIn } from "../../../../domain/league/past.ts";
import { MAX_NAME_LENGTH } from "../../../../domain/names.ts";
import type { League } from "../../../client/index.ts";
import { secretKey } from "../../../client/keys.ts";
import { counted } from "../../../words.ts";
import { ADDRESSES } from "../../shared/addresses.ts";
import { DialogButton } from "../../shared/controls/dialog.tsx";
import { Field, Form, textIn } from "../../shared/controls/form.tsx";
import { useStore } from "../../shared/device.ts";
import { sendSaved } from "../../shared/saved-request.ts";
import type { Slot } from "../../shared/store.ts";
import { today } from "../../shared/weeks.ts";
import { UnsavedScores } from "../score-entry/unsaved.tsx";
import { useOpenedLeague } from "./opened-league.ts";

interface NextSeasonRequest {
  readonly key?: string;
  readonly name: string;
}

export function NextSeason() {
  const { nextSeasons } = useOpenedLeague().league;
  const isWaiting = useSavedRequest().slot.get() !== undefined;
  return (
    <section class="card">
      <h2>Next season</h2>
      <p>
        A new league with these rules, and the teams and bowlers of the last week, who enter with their closing
        averages.
      </p>
      {Boolean(nextSeasons) && !isWaiting && (
        <p class="quiet">A next season has been started from this one already.</p>
      )}
      <DialogButton text="Start next season" icon={CalendarPlus}>
        {() => <NextSeasonForm />}
      </DialogButton>
    </section>
  );
}

function NextSeasonForm() {
  const { client, league, ticket } = useOpenedLeague();
  const store = useStore();
  const { slot, isDesks } = useSavedRequest();
  // The request is saved before it is sent, so only one that is there at the opening or after a failure went unanswered.
  const [unanswered, setUnanswered] = useState(() => slot.get());
  const lastWeek = league.schedule.at(-1)?.number;
  const send = async ({ key, name: asked }: NextSeasonRequest) => {
    const { id, name, token } = await client.leagues.nextSeason(ticket, { name: asked }, { key });
    if (!isDesks) store.league(id).set({ id, name, token, linkToSave: "due" });
    return id;
  };
  const start = (fields: FormData) =>
    sendSaved({ slot, request: { key: secretKey(), name: textIn(fields, "name") }, send }).then(
      (id) => location.assign(ADDRESSES.secretaryTab(id, "schedule")),
      (failure: unknown) => {
        setUnanswered(slot.get());
        throw failure;
      },
    );
  return (
    <Form action={unanswered ? "Finish starting it" : "Start it"} onSubmit={start}>
      {unanswered ? (
        <p class="banner">
          <bdi>{unanswered.name}</bdi> was sent, but no answer came. Finishing makes one league, whether or not
          it arrived.
        </p>
      ) : (
        <Field
          label="Next season's name"
          name="name"
          defaultValue={nextNameOf(league)}
          autocapitalize="words"
          required
        />
      )}
      <p>
        It starts with {counted(teamsIn(league, lastWeek).length, "team")} and{" "}
        {counted(membersIn(league, lastWeek).length, "bowler")}
        {lastWeek && `, as in week ${lastWeek}, this season's last`}. You then make its schedule. It has links
        of its own. This season stays as it is, and scores that you enter here later do not reach it.
      </p>
      <UnsavedScores league={league} />
    </Form>
  );
}

// Whoever sends the saved request again gets the new league's token. A front desk keeps no league's token, so its
// request lasts only as long as the browser tab.
function useSavedRequest(): { readonly slot: Slot<NextSeasonRequest>; readonly isDesks: boolean } {
  const store = useStore();
  const { ticket, alley } = useOpenedLeague();
  const isDesks = ticket.token === alley?.token;
  const key = `pinfall.next-season.${ticket.id}`;
  return { slot: isDesks ? store.inTab(key) : store.onDevice(key), isDesks };
}

/** "Trios 2026-27" becomes "Trios 2027-28". A name with no year gets one, so that lists tell the seasons apart. */
function nextNameOf({ name }: League): string {
  const next = (digits: string) => String(Number(digits) + 1).padStart(digits.length, "0");
  const renamed = name.replace(/\b20\d\d(\s*[-–/]\s*\d\d(\d\d)?)?\b/, (years) => years.replace(/\d+/g, next));
  const dated = `${name} ${today().slice(0, 4)}`;
  return renamed === name && dated.length <= MAX_NAME_LENGTH ? dated : renamed;
}
