// An account's evenings, newest first, each with its games and their total, and the chart of form that they make.

import type { Evening } from "../../../client/index.ts";
import { ADDRESSES } from "../../shared/addresses.ts";
import { EarlierGames } from "../../shared/cache.tsx";
import { Button } from "../../shared/controls/button.tsx";
import { playedDay } from "../../shared/words.ts";
import { myStatisticsKey } from "../account/account.ts";
import { ScoreChart } from "../statistics.tsx";
import type { PickedGame } from "./game-dialog.tsx";
import { ReadingState, useListReading } from "./reading.tsx";
import { type FilterProps, TagFilter, TagList, tagQuery, tagsIn } from "./tags.tsx";

const PAGE_SIZE = 10;

type OnPick = (game: PickedGame) => void;

export function Evenings({ account, tag, onFilter, onPick }: FilterProps & { onPick: OnPick }) {
  const reading = useListReading(
    account,
    [...myStatisticsKey(account), "evenings", tag],
    ({ me }, cursor) => me.listSeries({ limit: PAGE_SIZE, cursor, tag: tagQuery(tag) }),
    tag ? undefined : "evenings",
  );
  const evenings = reading.answer ?? [];
  const [latest, ...earlier] = evenings;
  return (
    <>
      <ReadingState account={account} of={reading} />
      {(latest || tag) && (
        <div class="spread my-heading">
          <h2>Latest evening</h2>
          <TagFilter account={account} tag={tag} onFilter={onFilter} />
        </div>
      )}
      {reading.answer && !latest && <NoEvenings isFiltered={tag !== undefined} />}
      {latest && <EveningList evenings={[latest]} onPick={onPick} />}
      <FormChart evenings={evenings} />
      {earlier.length > 0 && (
        <>
          <h2 class="my-heading">Earlier evenings</h2>
          <EveningList evenings={earlier} onPick={onPick} />
        </>
      )}
      <EarlierGames paged={reading.paged} text="Show earlier evenings" />
      <div class="tabs">
        <a class="button" href={ADDRESSES.past}>
          Add past scores
        </a>
        <a class="button" href={ADDRESSES.importInto("account")}>
          Import a file
        </a>
      </div>
    </>
  );
}

function NoEvenings({ isFiltered }: { isFiltered: boolean }) {
  if (isFiltered) return <p class="card quiet no-evenings">No finished game has that tag.</p>;
  return (
    <div class="card no-evenings">
      <p class="quiet">No finished game yet. Start one, or join a friend's with their code.</p>
      <a class="button primary" href={ADDRESSES.home}>
        Start a game
      </a>
    </div>
  );
}

function FormChart({ evenings }: { evenings: readonly Evening[] }) {
  const scores = evenings.flatMap(({ playedAt, playedOn, games }) =>
    games
      .filter(({ counted }) => counted !== false)
      .map(({ total }) => ({ playedAt, playedOn, total }))
      .reverse(),
  );
  if (scores.length < 2) return null;
  return (
    <section class="card my-form">
      <h2>
        Form <small class="quiet">{`last ${scores.length} games`}</small>
      </h2>
      <ScoreChart scores={scores} />
    </section>
  );
}

function EveningList({ evenings, onPick }: { evenings: readonly Evening[]; onPick: OnPick }) {
  return (
    <ol class="card evenings">
      {evenings.map((evening) => (
        <EveningRow key={evening.games[0]?.id} evening={evening} onPick={onPick} />
      ))}
    </ol>
  );
}

function EveningRow({ evening, onPick }: { evening: Evening; onPick: OnPick }) {
  const { games, total } = evening;
  const day = playedDay(evening);
  const tiles = games.map((game) => {
    const mark = game.disputed ? "disputed" : game.counted === false ? "not counted" : "";
    return (
      <Button
        key={game.id}
        kind={mark ? "game-tile marked" : "game-tile"}
        label={[`Game ${game.number} ${game.total}`, mark, day].filter(Boolean).join(", ")}
        onPress={() => onPick(game)}
      >
        <small>{`Game ${game.number}`}</small> <b>{game.total}</b> {mark && <small>{mark}</small>}
      </Button>
    );
  });
  return (
    <li>
      <h3>{day}</h3>
      {games.length > 1 && (
        <p class="evening-total">
          <small>Series</small> <b>{total}</b>
        </p>
      )}
      <div class="game-tiles">{tiles}</div>
      <TagList tags={games.flatMap(({ tags }) => tagsIn(tags))} />
    </li>
  );
}
