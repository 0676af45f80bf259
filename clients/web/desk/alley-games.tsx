// The Games screen: the alley's games by day and by party, newest first, whether on a lane or not.

import { ChevronLeft, ChevronRight, History, Pencil } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { scoringOf } from "../../../domain/bowling/scoring.ts";
import { seriesOf } from "../../../domain/bowling/series.ts";
import { addDays, isDay } from "../../../domain/calendar.ts";
import { groupBy } from "../../../domain/group-by.ts";
import type { Game, GamePage } from "../../client/index.ts";
import { counted } from "../../words.ts";
import { ADDRESSES } from "../shared/addresses.ts";
import { EarlierGames, type PagedResult, useCache, usePagedQuery } from "../shared/cache.tsx";
import { Button } from "../shared/controls/button.tsx";
import { Field } from "../shared/controls/form.tsx";
import { TaskButton } from "../shared/controls/task.tsx";
import { titleUnlessUsual } from "../shared/scoring-title.ts";
import { isFoundBy } from "../shared/search.ts";
import { gameTitle, lanesInWords, namesIn } from "../shared/words.ts";
import { dayTitle, useAlleyTime } from "./alley-time.ts";
import { lanesOfGame, useDesk } from "./desk.ts";
import { GameDetails, gamesKey } from "./game-details.tsx";
import { shownTotal } from "./party.tsx";

const PAGE_SIZE = 50;
// A search reads more pages by itself, up to this many games. Every page is billed, and without a limit a misspelt name
// would read years of games.
const AUTO_SEARCH_LIMIT = 250;
const EARLIEST_DAY = "1900-01-02";

type ListedGame = Game & Partial<GamePage["details"][number]>;

export function GamesScreen() {
  const time = useAlleyTime();
  const today = time.dayOf(Date.now());
  const [day, setDay] = useState<string>();
  const [typed, setTyped] = useState("");
  const paged = useListedGames(day, today);
  // Deleted games are hidden here, because refreshing the list would read every loaded page again.
  const [deleted, setDeleted] = useState<readonly string[]>([]);
  const games = paged.items?.filter(({ id }) => !deleted.includes(id)) ?? [];
  const dayOf = (game: Game) => game.playedOn ?? time.dayOf(game.playedAt);
  const found = partiesFoundBy(typed, games, (game) => dayTitle(dayOf(game), today));
  const wantsMore = found.length < (typed ? PAGE_SIZE : 1) && games.length < AUTO_SEARCH_LIMIT;
  useEffect(() => void (wantsMore && !paged.failure && !paged.busy && paged.more?.()));
  const searched = `${paged.more ? "the newest " : ""}${counted(games.length, "game")}`;
  // A game that has only a day is listed at noon UTC, which in Auckland is among the next day's games.
  const days = [...groupBy(found, dayOf)].sort(([one], [other]) => other.localeCompare(one));
  return (
    <div class="alley-games">
      <header>
        <h1>Games</h1>
        <Field label="Search by name" type="search" onInput={(event) => setTyped(event.currentTarget.value)} />
        <DayPicker day={day} today={today} onPick={setDay} />
      </header>
      <p class="quiet" role="status">
        {paged.items
          ? `${typed ? `Found ${found.length} in` : "Showing"} ${searched}.`
          : paged.busy && "Loading…"}
      </p>
      {paged.items && games.length === 0 && !paged.more && (
        <div class="notice">
          <History />
          <p>{day ? `No games on ${dayTitle(day, today)}.` : "No games yet."}</p>
        </div>
      )}
      {days.map(([each, ofDay]) => (
        <section key={each}>
          <h2>{dayTitle(each, today)}</h2>
          {[...groupBy(ofDay, partyOf)].map(([party, ofParty]) => (
            <PartyCard key={party} games={ofParty} onDeleted={(id) => setDeleted((all) => [...all, id])} />
          ))}
        </section>
      ))}
      <EarlierGames paged={paged} />
    </div>
  );
}

/** Reads the games of `day`, or without one the newest of all. */
function useListedGames(day: string | undefined, today: string): PagedResult<ListedGame> {
  const { ticket, alley, lanes } = useDesk();
  const cache = useCache();
  const key = [...gamesKey(ticket.id), day, alley.timeZone];
  const paged = usePagedQuery<ListedGame>(key, async ({ alleys }, cursor) => {
    const page = await alleys.listGames(ticket, { limit: PAGE_SIZE, cursor, from: day, to: day });
    const details = new Map(page.details.map((each) => [each.gameId, each]));
    return { items: page.items.map((game) => ({ ...game, ...details.get(game.id) })), next: page.next };
  });
  // Tonight's list is read again when a game comes to a lane or leaves one, unless that would read many pages.
  const followsFloor = (day ?? today) === today && (paged.items?.length ?? 0) <= PAGE_SIZE;
  const floor = lanes.map(({ gameId }) => gameId).join(" ");
  const lastFloor = useRef(floor);
  useEffect(() => {
    if (followsFloor && lastFloor.current !== floor) void cache.refresh(key);
    lastFloor.current = floor;
  }, [floor]);
  return paged;
}

function partyOf({ id, firstGameId = id }: ListedGame): string {
  return firstGameId;
}

// A party is found whole, even if the name is that of somebody who bowled only one of its games.
function partiesFoundBy(
  typed: string,
  games: readonly ListedGame[],
  dayOf: (game: Game) => string,
): ListedGame[] {
  if (typed === "") return [...games];
  const matches = games.filter((game) =>
    isFoundBy(typed, `${game.party ?? ""} ${namesIn(game)} ${dayOf(game)}`),
  );
  const parties = new Set(matches.map(partyOf));
  return games.filter((game) => parties.has(partyOf(game)));
}

interface DayPickerProps {
  readonly day?: string;
  readonly today: string;
  readonly onPick: (day?: string) => void;
}

function DayPicker({ day, today, onPick }: DayPickerProps) {
  // While its year is being typed, the field holds days such as 0020-03-01. They stay in it, and are not read.
  const [draft, setDraft] = useState<string>();
  const pick = (picked?: string) => {
    const isReady = picked === undefined || (isDay(picked) && picked >= EARLIEST_DAY);
    setDraft(isReady ? undefined : picked);
    if (isReady || picked === "") onPick(picked || undefined);
  };
  const step = (days: number) => pick(addDays(day ?? today, days));
  return (
    <div class="games-day">
      <Button icon={ChevronLeft} label="The day before" onPress={() => step(-1)} />
      <Field
        label="Go to a day"
        type="date"
        min={EARLIEST_DAY}
        value={draft ?? day ?? ""}
        onInput={(event) => pick(event.currentTarget.value)}
      />
      <Button icon={ChevronRight} label="The day after" off={!day || day >= today} onPress={() => step(1)} />
      <Button off={!day} onPress={() => pick()}>
        All days
      </Button>
    </div>
  );
}

/** Needs one or more games of a series. */
function PartyCard({ games: listed, onDeleted }: { games: ListedGame[]; onDeleted: (id: string) => void }) {
  const time = useAlleyTime();
  const games = listed.toSorted((one, other) => one.series.number - other.series.number);
  const [first] = games;
  const latest = games.at(-1);
  if (!first || !latest) return null;
  const teams = latest.league?.teams.map(({ name }) => name).join(" v ");
  return (
    <article class="card party-games">
      <header>
        <h3>
          <bdi>{latest.party ?? teams ?? namesIn(seriesOf(games))}</bdi>
          {teams && <small class="quiet"> · scratch scores</small>}
        </h3>
        {!first.playedOn && <time dateTime={first.playedAt}>{time.timeInWords(first.playedAt)}</time>}
      </header>
      <ol>
        {games.map((game) => (
          <GameRow key={game.id} game={game} onDeleted={() => onDeleted(game.id)} />
        ))}
      </ol>
    </article>
  );
}

function GameRow({ game, onDeleted }: { game: ListedGame; onDeleted: () => void }) {
  const desk = useDesk();
  const { id, series, bowledOn = [] } = game;
  const present = lanesOfGame(desk, id);
  // A game that was stored before 0.3.0 does not remember its lanes.
  const lanes = bowledOn.length > 0 ? bowledOn : present;
  // For a game that is on a lane, the board has newer scores than the list.
  const { status, players = [] } = desk.lanes.find(({ gameId }) => gameId === id) ?? game;
  const which = series.number > 1 || series.next ? `game ${series.number}` : "the game";
  const isElsewhere = present.some((number) => !lanes.includes(number));
  const progress =
    present.length === 0 ? "unfinished" : `playing${isElsewhere ? ` on ${lanesInWords(present)}` : ""}`;
  return (
    <li>
      <p class="game-place">
        <b>
          {[gameTitle(series.number, scoringOf(game)), titleUnlessUsual(game, desk.alley.scoring)]
            .filter(Boolean)
            .join(" · ")}
        </b>{" "}
        {lanes.length > 0 && <span class="chip">{lanesInWords(lanes)}</span>}{" "}
        {status === "playing" && <span class={present.length > 0 ? "chip gold" : "quiet"}>{progress}</span>}
      </p>
      <a class="scores" href={ADDRESSES.review(id)}>
        {players.map((player, index) => (
          <span key={index}>
            <bdi>{player.name}</bdi> <b>{shownTotal(player, Boolean(game.league))}</b>
          </span>
        ))}
      </a>
      <TaskButton text="Edit" icon={Pencil} title={`Edit ${which} of ${namesIn(game)}`}>
        {(close) => (
          <GameDetails
            gameId={id}
            onDeleted={() => {
              onDeleted();
              close();
            }}
          />
        )}
      </TaskButton>
    </li>
  );
}
