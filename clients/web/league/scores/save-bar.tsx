// Says what is saved and what is not, in this week and in the others, above the tools for the whole night.

import { counted } from "../../../words.ts";
import { ADDRESSES } from "../../shared/addresses.ts";
import { Button } from "../../shared/controls/button.tsx";
import { DialogButton } from "../../shared/controls/dialog.tsx";
import { useDevice } from "../../shared/device.ts";
import { isUnsaved, savedDrafts } from "./drafts.ts";
import { ChangeEffects } from "./effects.tsx";
import { type Entry, faultOf, save, teamName } from "./entry.ts";
import { ScoresImport } from "./import.tsx";
import { goTo } from "./keys.ts";

export function SaveBar({ entry, isOffline }: { entry: Entry; isOffline: boolean }) {
  const { league, book } = entry;
  const unsaved = book.unsaved();
  const blocked = unsaved.find((team) => needsLook(entry, team));
  const isWaiting = unsaved.some((team) => book.stateOf(team) === "waiting");
  return (
    <>
      <div class={unsaved.length > 0 ? "save-bar unsaved" : "save-bar"}>
        <p role="status">
          {unsaved.length > 0 ? `${counted(unsaved.length, "team")} not saved` : "All saved"}
          {(isWaiting || isOffline) && <small>No connection. Trying again.</small>}
        </p>
        {blocked && (
          <Button kind="button danger" onPress={() => goTo({ team: blocked, place: 0, game: 0 })}>
            <span>Check {teamName(league, blocked)}</span>
          </Button>
        )}
        {unsaved.length > 0 && (
          <Button kind="button strong" onPress={() => save(entry, unsaved)}>
            Save all
          </Button>
        )}
        {!blocked && (unsaved.length > 0 || book.before().size > 0) && (
          <DialogButton text={unsaved.length > 0 ? "What changes" : "What changed"}>
            {() => <ChangeEffects entry={entry} />}
          </DialogButton>
        )}
      </div>
      <div class="spread">
        <p class="quiet">Type a total, then Enter. A team is saved when you go past its last box.</p>
        <DialogButton text="Import" title="Import scores">
          {() => <ScoresImport entry={entry} />}
        </DialogButton>
      </div>
      <Leftovers entry={entry} />
    </>
  );
}

function Leftovers({ entry: { league, book } }: { entry: Entry }) {
  const { store, outlastsTab } = useDevice();
  const unsaved = book.unsaved();
  const otherWeeks = league.schedule.filter(
    ({ number }) =>
      number !== book.week.number && Object.values(savedDrafts(store, league.id, number)).some(isUnsaved),
  );
  return (
    <>
      {otherWeeks.map(({ number }) => (
        <p key={number} class="banner">
          <a href={ADDRESSES.enterScores(league.id, number)}>Week {number}</a> has scores that are not saved.
        </p>
      ))}
      {unsaved
        .filter((team) => !book.sideOf(team))
        .map((team) => (
          <p key={team} class="banner spread">
            Scores were typed for {teamName(league, team)}, which no longer has a match this week.
            <Button onPress={() => book.discard(team)}>Discard</Button>
          </p>
        ))}
      {unsaved.length > 0 && (book.isUnkept || !outlastsTab) && (
        <p class="banner">This device cannot keep what you type. Save it before you leave this screen.</p>
      )}
    </>
  );
}

function needsLook(entry: Entry, team: number): boolean {
  const { book } = entry;
  return book.stateOf(team) === "disputed" || book.refusals.has(team) || Boolean(faultOf(entry, team));
}
