// The Log screen: who started, ended, corrected or deleted something, or gave access, by day in the alley's time zone.

import { ScrollText } from "lucide-preact";
import { SCORINGS } from "../../../domain/bowling/scoring.ts";
import { groupBy } from "../../../domain/group-by.ts";
import type { LogEntry } from "../../client/index.ts";
import { ADDRESSES } from "../shared/addresses.ts";
import { EarlierGames, usePagedQuery } from "../shared/cache.tsx";
import { alleyKey } from "../shared/queries.ts";
import { DESK, Screen } from "../shared/screen.tsx";
import { listed } from "../shared/words.ts";
import { useDesk } from "./desk.ts";
import { zoneInWords } from "./settings-form.tsx";

const PAGE_SIZE = 50;

/** Each is followed by the entry's `name` or lane, if it has one. */
const DEEDS: Readonly<Record<string, string>> = {
  "bowler-deleted": "deleted the regular",
  "league-created": "set up the league",
  "league-deleted": "deleted the league",
  "league-token-replaced": "made a new secretary's link for",
  "pinsetter-token-created": "gave access to the pinsetter of",
  "staff-added": "gave a staff link to",
  "staff-removed": "ended the staff link of",
  "token-replaced": "replaced the owner's link",
  "settings-changed": "changed the alley's settings",
  "import-started": "imported",
  "import-undone": "undid the import of",
};

const NAMELESS: Readonly<Record<string, string>> = {
  owner: "The owner",
  bowler: "A bowler",
  secretary: "A secretary",
  operator: "The server's operator",
};

export function LogScreen() {
  const { ticket, alley } = useDesk();
  const { timeZone } = alley;
  const paged = usePagedQuery([...alleyKey(ticket.id), "log"], ({ alleys }, cursor) =>
    alleys.listLog(ticket, { limit: PAGE_SIZE, cursor }),
  );
  const entries = paged.items ?? [];
  const deleted = new Set(entries.flatMap(({ action, gameId }) => (action === "game-deleted" ? gameId : [])));
  const day = new Intl.DateTimeFormat(undefined, { timeZone, weekday: "long", month: "long", day: "numeric" });
  const time = new Intl.DateTimeFormat(undefined, { timeZone, timeStyle: "short" });
  const days = [...groupBy(entries, ({ at }) => day.format(new Date(at)))].map(([title, ofDay]) => (
    <section key={title} class="log-day">
      <h2>{title}</h2>
      <ol class="list">
        {ofDay.map((entry, index) => (
          <li key={index}>
            <time dateTime={entry.at}>{time.format(new Date(entry.at))}</time>
            <Sentence entry={entry} isGone={deleted.has(entry.gameId)} />
          </li>
        ))}
      </ol>
    </section>
  ));
  return (
    <Screen title={`Log · ${alley.name}`} back={DESK}>
      <div class="welcome">
        <h1>Log</h1>
        <p class="quiet">Who did what in the last 90 days, in {zoneInWords(timeZone)} time.</p>
      </div>
      {!paged.items && paged.busy && <p class="quiet">Loading…</p>}
      {paged.items?.length === 0 && (
        <div class="notice">
          <ScrollText />
          <p>Nothing yet.</p>
        </div>
      )}
      {days}
      <EarlierGames paged={paged} text="Show earlier" />
    </Screen>
  );
}

function Sentence({ entry, isGone }: { entry: LogEntry; isGone: boolean }) {
  const { by, action, gameId, lane, name = lane ? `lane ${lane}` : gameId && "a party" } = entry;
  const subject = <bdi>{name}</bdi>;
  return (
    <p class={action.endsWith("-deleted") ? "deletion" : undefined}>
      <b>
        <bdi>{actorInWords(by)}</bdi>
      </b>{" "}
      {deedInWords(entry)}
      {name && " "}
      {gameId && !isGone ? <a href={ADDRESSES.review(gameId)}>{subject}</a> : subject}
      {entry.signedOut && (
        <>
          , which {action === "staff-removed" && "also "}signed out <bdi>{listed(entry.signedOut)}</bdi>
        </>
      )}
    </p>
  );
}

function deedInWords({ action, gameNumber, settings }: LogEntry): string {
  if (settings) return `changed ${listed(settingsInWords(settings))}`;
  const [, doneToGame] = /^game-(.+)/.exec(action) ?? [];
  if (doneToGame) return `${doneToGame} ${gameNumber ? `game ${gameNumber}` : "a game"} for`;
  return DEEDS[action] ?? action.replaceAll("-", " ");
}

function settingsInWords({ name, laneCount, scoring, timeZone }: NonNullable<LogEntry["settings"]>): string[] {
  return [
    name ? `the alley's name to “${name}”` : [],
    laneCount ? `the number of lanes to ${laneCount}` : [],
    scoring ? `the usual game to ${SCORINGS[scoring].title}` : [],
    timeZone ? `the time zone to ${zoneInWords(timeZone)}` : [],
  ].flat();
}

function actorInWords({ role, name }: LogEntry["by"]): string {
  if (role === "secretary" && name) return `The secretary of ${name}`;
  return NAMELESS[role] ?? name ?? role;
}
