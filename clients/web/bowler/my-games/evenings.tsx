// An account's evenings, newest first, each with its games and their total, and the chart of form that they make.

import { CalendarDays, CalendarPlus, FileUp, Play } from "lucide-preact";
import { scoringOf, TRADITIONAL } from "../../../../domain/bowling/scoring.ts";
import type { Evening } from "../../../client/index.ts";
import { ADDRESSES } from "../../shared/addresses.ts";
import { EarlierGames } from "../../shared/cache.tsx";
import { Button, LinkButton } from "../../shared/controls/button.tsx";
import { ActionList } from "../../shared/controls/menu.tsx";
import { gameTitle, type Played, playedDay } from "../../shared/words.ts";
import { myStatisticsKey } from "../account/account.ts";
import { ScoreChart } from "../statistics.tsx";
import type { PickedGame } from "./game-dialog.tsx";
import { ReadingState, useListReading } from "./reading.tsx";
import { type FilterProps, TagFilter, TagList, tagQuery, tagsIn } from "./tags.tsx";

const PAGE_SIZE = 10;

type OnPick = (game: PickedGame) => void;
type EveningGame = Evening["games"][number];

interface ListProps {
  /** True if the evenings have only the games that match a filter. */
  readonly isFiltered: boolean;
  readonly onPick: OnPick;
}

interface EveningsProps extends FilterProps {
  /** True if this device has games of the account that it has not sent. */
  readonly hasUnsent: boolean;
  readonly onPick: OnPick;
}

export function Evenings({ account, tag, hasUnsent, onFilter, onPick }: EveningsProps) {
  const reading = useListReading(
    account,
    [...myStatisticsKey(account), "evenings", tag],
    ({ me }, cursor) => me.listSeries({ limit: PAGE_SIZE, cursor, tag: tagQuery(tag) }),
    tag ? undefined : "evenings",
  );
  const evenings = reading.answer ?? [];
  const [latest, ...earlier] = evenings;
  const isFiltered = tag !== undefined;
  return (
    <>
      <ReadingState account={account} of={reading} />
      {(latest || tag) && (
        <div class="spread my-heading">
          <h2 class="heading">Latest evening</h2>
          <TagFilter account={account} tag={tag} onFilter={onFilter} />
        </div>
      )}
      {reading.answer && !latest && (isFiltered || !hasUnsent) && <NoEvenings isFiltered={isFiltered} />}
      {latest && isFiltered && (
        <p class="quiet small-print filter-note">Only the games with this tag are shown and added up.</p>
      )}
      {latest && <EveningList evenings={[latest]} isFiltered={isFiltered} onPick={onPick} />}
      <FormChart evenings={evenings} />
      {earlier.length > 0 && (
        <>
          <h2 class="heading">Earlier evenings</h2>
          <EveningList evenings={earlier} isFiltered={isFiltered} onPick={onPick} />
        </>
      )}
      <EarlierGames paged={reading.paged} text="Show earlier evenings" />
      <ActionList
        actions={[
          { text: "Add past scores", icon: CalendarPlus, address: ADDRESSES.past },
          { text: "Import a file", icon: FileUp, address: ADDRESSES.importInto("account") },
        ]}
      />
    </>
  );
}

function NoEvenings({ isFiltered }: { isFiltered: boolean }) {
  if (isFiltered) return <p class="card quiet no-evenings">No finished game has that tag.</p>;
  return (
    <div class="notice">
      <CalendarDays />
      <h2>No finished game yet</h2>
      <p>Start one, or join a friend's with their code.</p>
      <LinkButton kind="button primary" icon={Play} address={ADDRESSES.newGame}>
        Start a game
      </LinkButton>
    </div>
  );
}

function FormChart({ evenings }: { evenings: readonly Evening[] }) {
  // Scores of five-pin and of candlepin share no scale, so the chart is of the game that was bowled last.
  const latest = evenings.find((evening) => scoringOf(evening).counted) ?? {};
  const scoring = scoringOf(latest);
  const scores = evenings
    .filter((evening) => scoringOf(evening) === scoring)
    .flatMap((evening) => evening.games.map((game) => ({ ...game, ...dateOf(game, evening) })).reverse())
    .filter(({ counted }) => counted !== false)
    .sort((one, other) => Date.parse(other.playedAt) - Date.parse(one.playedAt));
  if (scores.length < 2) return null;
  return (
    <section class="card my-form">
      <h2>
        Form{" "}
        <small class="quiet">{`last ${scores.length} ${scoring.words.game}s${scoring === TRADITIONAL ? "" : ` of ${scoring.title.toLowerCase()}`}`}</small>
      </h2>
      <ScoreChart scores={scores} />
    </section>
  );
}

// A game has a date of its own only if it is apart from its evening.
function dateOf({ playedAt, playedOn }: EveningGame, evening: Evening): Played {
  return playedAt ? { playedAt, playedOn } : { playedAt: evening.playedAt, playedOn: evening.playedOn };
}

function EveningList({ evenings, isFiltered, onPick }: ListProps & { evenings: readonly Evening[] }) {
  return (
    <ol class="list evenings">
      {evenings.map((evening) => (
        <EveningRow key={evening.games[0]?.id} evening={evening} isFiltered={isFiltered} onPick={onPick} />
      ))}
    </ol>
  );
}

function EveningRow({ evening, isFiltered, onPick }: ListProps & { evening: Evening }) {
  const { games, total } = evening;
  const day = playedDay(evening);
  const week = games.find((game) => game.week)?.week;
  const tiles = games.map((game) => {
    const mark = game.disputed ? "disputed" : game.counted === false ? "not counted" : "";
    const played = dateOf(game, evening);
    const ownDay = playedDay(played);
    return (
      <Button
        key={game.id}
        kind={mark ? "game-tile marked" : "game-tile"}
        label={[`${gameTitle(game.number, scoringOf(evening))} ${game.total}`, mark, ownDay]
          .filter(Boolean)
          .join(", ")}
        onPress={() => onPick({ ...game, ...played, hasOthers: games.length > 1 })}
      >
        <small>{gameTitle(game.number, scoringOf(evening))}</small> <b>{game.total}</b>
        {ownDay !== day && <small class="own-day">{ownDay}</small>} {mark && <small>{mark}</small>}
      </Button>
    );
  });
  return (
    <li>
      <h3>
        {day}
        {evening.scoring && <small class="quiet league-week">{` ${scoringOf(evening).title}`}</small>}
        {week && <small class="quiet league-week">{` League, week ${week}`}</small>}
      </h3>
      {games.length > 1 && (
        <p class="evening-total">
          <small>{isFiltered ? "Matching games" : "Series"}</small> <b>{total}</b>
        </p>
      )}
      <div class="game-tiles">{tiles}</div>
      <TagList tags={games.flatMap(({ tags }) => tagsIn(tags))} />
    </li>
  );
}
