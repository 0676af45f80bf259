// An account's games with all their players. Unlike the evenings, these include games that are still being played,
// and games in which the account only kept score.

import { CalendarDays, Ellipsis, List } from "lucide-preact";
import { scoringOf } from "../../../../domain/bowling/scoring.ts";
import type { MyGame } from "../../../client/index.ts";
import { EarlierGames } from "../../shared/cache.tsx";
import { Failure, useAttempt } from "../../shared/controls/attempt.tsx";
import { Button } from "../../shared/controls/button.tsx";
import { useDevice } from "../../shared/device.ts";
import { titleUnlessUsual } from "../../shared/scoring-title.ts";
import { gameTitle, namesIn, playedWords } from "../../shared/words.ts";
import { type AccountId, myGamesKey, myStatisticsKey } from "../account/account.ts";
import { openGame, type PickedGame } from "./game-dialog.tsx";
import { ReadingState, useListReading, useReading } from "./reading.tsx";

const NEWEST_GAMES = 4;
const PAGE_SIZE = 10;
const NEWEST_RESULTS = 30;

interface ListProps {
  readonly account: AccountId;
  readonly onPick: (game: PickedGame) => void;
}

/**
 * Those of the newest games that are being played. The very newest also shows if the account has no player in it,
 * because a bowler who has just finished it would otherwise look for it in vain among the evenings.
 */
export function CurrentGames({ account, onPick }: ListProps) {
  const device = useDevice();
  const { failure, run } = useAttempt();
  const { answer: games = [] } = useReading(
    account,
    {
      key: [...myGamesKey(account), "current"],
      read: async ({ me }) => (await me.listGames({ limit: NEWEST_GAMES })).items.filter(isCurrent),
    },
    "current",
  );
  if (games.length === 0) return null;
  const rows = games.map((game) => {
    const pick = () => onPick(asPicked(game));
    const resume = () => run(() => openGame(device, account, game));
    return (
      <li key={game.id}>
        <GameButton game={game} onPress={game.status === "playing" ? resume : pick} />
        <Button
          kind="button more"
          icon={Ellipsis}
          label={`More about the game of ${namesIn(game)}`}
          onPress={pick}
        />
      </li>
    );
  });
  return (
    <section class="stack" aria-label="Current games">
      <ul class="list current">{rows}</ul>
      <Failure of={failure} />
    </section>
  );
}

function isCurrent({ status, me, made }: MyGame, position: number): boolean {
  return status === "playing" || (position === 0 && made === true && !me);
}

interface AllGamesProps extends ListProps {
  /** True if this device has games of the account that it has not sent. */
  readonly hasUnsent: boolean;
  readonly onShowEvenings: () => void;
}

export function AllGames({ account, hasUnsent, onPick, onShowEvenings }: AllGamesProps) {
  const reading = useListReading(
    account,
    [...myGamesKey(account), "all"],
    ({ me }, cursor) => me.listGames({ limit: PAGE_SIZE, cursor }),
    "games",
  );
  const hasLeagueResults = useHasLeagueResults(account);
  const rows = reading.answer?.map((game) => (
    <li key={game.id}>
      <GameButton game={game} onPress={() => onPick(asPicked(game))} />
    </li>
  ));
  return (
    <>
      <ReadingState account={account} of={reading} />
      {rows && hasLeagueResults && <LeagueResultsNote isAlone={rows.length === 0} onShow={onShowEvenings} />}
      {rows?.length === 0 && !hasUnsent && hasLeagueResults === false && (
        <div class="notice">
          <List />
          <h2>No games yet</h2>
          <p>Every scoresheet of yours will be here, finished or not.</p>
        </div>
      )}
      {rows && rows.length > 0 && (
        <ul class="list" aria-label="All games">
          {rows}
        </ul>
      )}
      <EarlierGames paged={reading.paged} />
    </>
  );
}

/** Whether a league gave any of the account's newest results. Returns undefined while that is being read. */
function useHasLeagueResults(account: AccountId): boolean | undefined {
  const { answer, failure } = useReading(
    account,
    {
      key: [...myStatisticsKey(account), "from league"],
      read: async ({ me }) =>
        (await me.listResults({ limit: NEWEST_RESULTS })).items.filter(({ fromLeague }) => fromLeague).length,
    },
    "from league",
  );
  return answer === undefined ? failure && false : answer > 0;
}

// A result that a league gave has no scoresheet on the account's list, so a bowler would look for it here in vain.
function LeagueResultsNote({ isAlone, onShow }: { isAlone: boolean; onShow: () => void }) {
  const show = (
    <Button kind={isAlone ? "button primary" : "button"} icon={CalendarDays} onPress={onShow}>
      {isAlone ? "See league games" : "Show"}
    </Button>
  );
  return isAlone ? (
    <div class="notice">
      <List />
      <h2>Your league games are under Evenings</h2>
      <p>This list is for the games that you start or join yourself.</p>
      {show}
    </div>
  ) : (
    <div class="spread">
      <p class="quiet">Your league games are under Evenings.</p>
      {show}
    </div>
  );
}

function asPicked(game: MyGame): PickedGame {
  const { id, series, playedAt, playedOn, tags } = game;
  return { id, number: series.number, playedAt, playedOn, tags, game };
}

function GameButton({ game, onPress }: { game: MyGame; onPress: () => void }) {
  const { series, status, me } = game;
  const caption = [
    playedWords(game),
    titleUnlessUsual(game),
    (series.previous || series.next) && gameTitle(series.number, scoringOf(game)),
    status === "playing" ? "Playing" : !me && "Not counted for you",
  ];
  return (
    <Button kind="row game-row" onPress={onPress}>
      <span class="scores">
        {game.players.map(({ number, name, total }) => (
          <span key={number} class={number === me ? "me" : undefined}>
            <bdi>{name}</bdi> <b>{total}</b>
          </span>
        ))}
      </span>
      <span class="quiet">{caption.filter(Boolean).join(" · ")}</span>
    </Button>
  );
}
