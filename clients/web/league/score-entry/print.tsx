// The Print button. It saves everything that was typed on this device, and then opens the week's sheet.

import { Printer } from "lucide-preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useCache } from "../../shared/cache.tsx";
import { failureInWords, useAttempt } from "../../shared/controls/attempt.tsx";
import { Button, LinkButton } from "../../shared/controls/button.tsx";
import { Dialog } from "../../shared/controls/dialog.tsx";
import { type Device, useDevice } from "../../shared/device.ts";
import { LEAGUE_ADDRESSES } from "../addresses.ts";
import { teamName } from "../names.ts";
import { unsavedWeeks } from "./drafts.ts";
import { seasonScoresQuery } from "./season-scores.ts";
import { entryForWeek, problemWith, saveTeams, type WeekEntry } from "./week-entry.ts";

/** A team's night that could not be saved. */
interface LeftOver {
  readonly week: number;
  readonly team: number;
  readonly why: string;
}

export function PrintButton({ entry }: { entry: WeekEntry }) {
  const { league, book } = entry;
  const device = useDevice();
  const cache = useCache();
  const { busy, run } = useAttempt();
  const [leftOver, setLeftOver] = useState<readonly LeftOver[]>([]);
  const address = LEAGUE_ADDRESSES.print(league.id, book.week.number);
  // Saving may take a while on a bad network, and must not pull the user back from a screen that they have gone on to.
  const isShown = useRef(true);
  useLayoutEffect(() => {
    return () => {
      isShown.current = false;
    };
  }, []);
  const print = async () => {
    const left = await saveEverything(device, entry);
    if (left.length === 0) return isShown.current && location.assign(address);
    setLeftOver(left);
    cache.refresh(seasonScoresQuery(league.id).key);
  };
  return (
    <>
      <Button kind="button print" icon={Printer} label="Print" off={busy} onPress={() => run(print)}>
        <span>{busy ? "Saving…" : "Print"}</span>
      </Button>
      {leftOver.length > 0 && (
        <Dialog title="Some scores are not saved" onClose={() => setLeftOver([])}>
          <ul class="stack">
            {leftOver.map(({ week, team, why }) => (
              <li key={`${week} ${team}`} class="gap-note">
                <b>
                  {teamName(league, team)}, week {week}:
                </b>{" "}
                {why}
              </li>
            ))}
          </ul>
          <div class="stack">
            <LinkButton
              kind="button primary"
              address={LEAGUE_ADDRESSES.enterScores(league.id, leftOver[0]?.week ?? book.week.number)}
              onPress={() => setLeftOver([])}
            >
              Go to those scores
            </LinkButton>
            <LinkButton address={address}>Open the sheet without them</LinkButton>
          </div>
        </Dialog>
      )}
    </>
  );
}

// Other weeks count too, as they move this week's averages and standings. They are saved in order, because a position
// round's pairings are fixed by its first score and depend on the weeks before.
async function saveEverything(device: Device, entry: WeekEntry): Promise<LeftOver[]> {
  const { league, book } = entry;
  const others = unsavedWeeks(device.store, league).filter(({ week }) => week !== book.week.number);
  const weeks = [...others, { week: book.week.number, teams: book.unsaved() }];
  const leftOver: LeftOver[] = [];
  for (const { week, teams } of weeks.sort((one, other) => one.week - other.week)) {
    const unread = (failure: Error) => teams.map((team) => ({ week, team, why: failureInWords(failure) }));
    leftOver.push(...(await entryForWeek(device, entry, week).then(saveWeek, unread)));
  }
  return leftOver;
}

async function saveWeek(entry: WeekEntry): Promise<LeftOver[]> {
  const { book } = entry;
  await saveTeams(entry, book.unsaved());
  return book.unsaved().map((team) => ({ week: book.week.number, team, why: whyUnsaved(entry, team) }));
}

function whyUnsaved(entry: WeekEntry, team: number): string {
  const state = entry.book.stateOf(team);
  const refusal = entry.book.refusals.get(team);
  if (state === "disputed") return "Somebody else changed the same box. Choose which is right.";
  if (state === "waiting") return "No answer came. The scores are kept on this device.";
  return (
    problemWith(entry, team) ?? (refusal ? failureInWords(refusal) : "It was changed while it was being saved.")
  );
}
