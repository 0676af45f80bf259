// One of an account's games: its scoresheet, its tags, and the ways to mend or remove it.

import { Eye, Pencil, Play, RefreshCw, Tag, Trophy } from "lucide-preact";
import { SCORINGS } from "../../../../domain/bowling/scoring.ts";
import { type MyEntry, type MyGame, type MyResult, Outbox } from "../../../client/index.ts";
import { ADDRESSES } from "../../shared/addresses.ts";
import { Pending, type QueryResult, useQuery } from "../../shared/cache.tsx";
import { hasStatus, isUnanswered, useAttempt } from "../../shared/controls/attempt.tsx";
import { Button, LinkButton } from "../../shared/controls/button.tsx";
import { Dialog, DialogButton } from "../../shared/controls/dialog.tsx";
import { Form } from "../../shared/controls/form.tsx";
import { type Device, useDevice } from "../../shared/device.ts";
import { FrameBox, LoneTotal } from "../../shared/sheet/frame.tsx";
import { Scoresheet } from "../../shared/sheet/scoresheet.tsx";
import { type Played, playedDay, playedWords } from "../../shared/words.ts";
import { type AccountId, accountAccess, myStatisticsKey } from "../account/account.ts";
import { MendingMenu, PlayerButton } from "./mending.tsx";
import { useRefreshAfterChange } from "./reading.tsx";
import { TagForm, TagList, tagsIn } from "./tags.tsx";

/** A game that was tapped, with what its list knows of it. */
export interface PickedGame extends Played {
  readonly id: string;
  /** Its number in its series. */
  readonly number: number;
  readonly tags?: MyEntry["tags"];
  /** The account's score, which is all that an evening has of the scoresheet. */
  readonly total?: number;
  readonly game?: MyGame;
  /** True if it is listed with other games of its evening. */
  readonly hasOthers?: boolean;
}

interface GameDialogProps {
  readonly account: AccountId;
  readonly picked: PickedGame;
  readonly onClose: () => void;
}

export function GameDialog({ account, picked, onClose }: GameDialogProps) {
  const { id, number, hasOthers } = picked;
  const read = useQuery({ key: [...myStatisticsKey(account), "entry", id], read: ({ me }) => me.getGame(id) });
  return (
    <Dialog title={`Game ${number}`} onClose={onClose}>
      {hasStatus(read.failure, 404) ? (
        <p class="quiet">This game is no longer one of yours.</p>
      ) : read.answer ? (
        <GameDetails account={account} entry={read.answer} hasOthers={hasOthers} onRemoved={onClose} />
      ) : (
        <ListedGame picked={picked} read={read} />
      )}
    </Dialog>
  );
}

// Stands in for the details until they come, which with no signal they do not.
function ListedGame({ picked, read }: { picked: PickedGame; read: QueryResult<unknown> }) {
  const { busy, run } = useAttempt();
  const { game, total, tags } = picked;
  return (
    <>
      <p class="quiet">{game ? playedWords(game) : playedDay(picked)}</p>
      {game ? (
        <GameSheet game={game} />
      ) : (
        <p class="spread evening-total">
          Your score <b>{total}</b>
        </p>
      )}
      <TagList tags={tagsIn(tags)} />
      {isUnanswered(read.failure) ? (
        <div class="spread out-of-date">
          <p role="status">{`No connection. You need a signal to ${game ? "" : "see the scoresheet, or to "}change this game.`}</p>
          <Button icon={RefreshCw} off={busy} onPress={() => run(read.refresh)}>
            Try again
          </Button>
        </div>
      ) : (
        <Pending on={read} />
      )}
    </>
  );
}

// "You" goes before the name, because a long name is cut short at its end.
function GameSheet({ game }: { game: MyGame }) {
  const players = game.players.map((player) =>
    player.number === game.me && game.players.length > 1 ? { ...player, name: `You (${player.name})` } : player,
  );
  return <Scoresheet game={{ ...game, players }} />;
}

function GameDetails({
  account,
  entry,
  hasOthers,
  onRemoved,
}: {
  account: AccountId;
  entry: MyEntry;
  hasOthers?: boolean;
  onRemoved: () => void;
}) {
  const { game, result } = entry;
  const played = game ?? result;
  const tags = tagsIn(entry.tags);
  return (
    <>
      <p class="quiet">{played && playedWords(played)}</p>
      {result && (!game || result.disputed) ? (
        <ResultSheet result={result} />
      ) : (
        game && <GameSheet game={game} />
      )}
      {result?.disputed && <Dispute account={account} gameId={entry.gameId} result={result} />}
      {!game && <WithoutGame result={result} />}
      {result && !result.counted && !result.disputed && (
        <p class="banner">{`Not in your average, ${whyNotCounted(result, game)}.`}</p>
      )}
      {(result || game?.me) && (
        <div class="spread">
          {tags.length > 0 ? <TagList tags={tags} /> : <p class="quiet">No ball, lane condition or place</p>}
          <DialogButton text="Tags" kind="button round" icon={Tag}>
            {(close) => <TagForm account={account} entry={entry} onDone={close} />}
          </DialogButton>
        </div>
      )}
      {game?.made && !game.me && <PlayerButton account={account} entry={entry} game={game} />}
      <div class="game-ways">
        {game && <OpeningForm account={account} game={game} />}
        {!game && result?.fromLeague && <SourceLink result={result} />}
        <MendingMenu account={account} entry={entry} hasOthers={hasOthers} onRemoved={onRemoved} />
      </div>
    </>
  );
}

function WithoutGame({ result }: { result?: MyResult }) {
  if (!result?.fromLeague || result.gameDeleted)
    return <p class="quiet">This game was deleted. Your own score stays, and can no longer be corrected.</p>;
  const source = result.week
    ? `This score is from week ${result.week} of your league.`
    : "This game is from your league's match.";
  return <p class="quiet">{`${source} Its secretary can correct it.`}</p>;
}

function SourceLink({ result: { leagueId, week, gameId, gameDeleted } }: { result: MyResult }) {
  if (gameDeleted) return null;
  return leagueId ? (
    <LinkButton icon={Trophy} address={ADDRESSES.leagueWeek(leagueId, week)}>
      See that week
    </LinkButton>
  ) : (
    <LinkButton icon={Eye} address={ADDRESSES.review(gameId ?? "")}>
      See the whole game
    </LinkButton>
  );
}

function whyNotCounted({ scoring }: MyResult, game?: MyGame): string {
  const player = game?.players.find(({ number }) => number === game.me);
  if (player?.bumpers) return "as you bowled with bumpers";
  if (!SCORINGS[scoring].counted) return `as its scoring was ${SCORINGS[scoring].title}`;
  return "which counts only ordinary games that you bowled yourself, without bumpers";
}

// The account's own line, drawn from its result. That is all that is left of a game that was deleted.
function ResultSheet({ result: { frames, total, totalOnly, penalty = 0, scoring } }: { result: MyResult }) {
  const boxes = frames.map((frame, index) => (
    <li key={index} class="frame">
      <FrameBox scoring={SCORINGS[scoring]} number={index + 1} frame={frame} />
    </li>
  ));
  return (
    <div class="sheet" data-balls={SCORINGS[scoring].ballsPerRack}>
      <div class="line">
        <div class="who">
          <span class="name">Your score</span>
        </div>
        <div class="totals">
          <span class="asides">{penalty > 0 && <span>{`fouls −${penalty}`}</span>}</span>
          <strong class="total">{total}</strong>
        </div>
        {totalOnly ? <LoneTotal name="you" /> : <ol class="frames">{boxes}</ol>}
      </div>
    </div>
  );
}

function Dispute({ account, gameId, result }: { account: AccountId; gameId: string; result: MyResult }) {
  const { client } = useDevice();
  const refresh = useRefreshAfterChange(account);
  const toggle = async () => {
    const changed = await client.me.changeGame(gameId, { counted: !result.counted });
    await refresh();
    if (changed.result?.counted === result.counted)
      throw new Error("This game stays out of your average, which counts only ordinary games.");
  };
  return (
    <Form
      action={result.counted ? "Stop counting them" : "Count them again"}
      kind="banner second dispute"
      onSubmit={toggle}
    >
      <p>
        <b>Disputed.</b>{" "}
        {result.fromLeague
          ? "The league's secretary said that this member was not you. "
          : "Whoever runs this game said that this player was not you. "}
        {result.counted
          ? "You chose to count this evening's scores anyway."
          : "This evening's scores are kept, but are not in your statistics. If they are not yours, remove them under More."}
      </p>
    </Form>
  );
}

function OpeningForm({ account, game }: { account: AccountId; game: MyGame }) {
  const device = useDevice();
  const { made, me, status } = game;
  const scoring =
    status === "playing"
      ? { action: "Go on bowling", icon: Play }
      : { action: "Correct a score", icon: Pencil };
  return (
    <Form
      {...(made || me ? scoring : { action: "See the whole game", icon: Eye })}
      kind={me ? "" : "second"}
      onSubmit={() => openGame(device, account, game)}
    />
  );
}

/** Goes to the game's screen: to score it if the account or the device may, and otherwise to watch it. */
export async function openGame({ store }: Device, account: AccountId, game: MyGame): Promise<void> {
  const id = (await Outbox.peek(store.local, game.id))?.id ?? game.id;
  const access = accountAccess(account, game);
  if (access && !store.game(id)) store.saveGame({ id, ...access });
  const mayScore = store.game(id) !== undefined;
  if (game.series.next) location.hash = mayScore ? ADDRESSES.correct(game.id) : ADDRESSES.review(game.id);
  else location.hash = mayScore ? ADDRESSES.score(game.id) : ADDRESSES.watch(game.id);
}
