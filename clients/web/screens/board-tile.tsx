// One lane on the lobby's board: its state, its party or team, and as many of its players as fit.

import { scoringOf } from "../../../domain/bowling/scoring.ts";
import type { BoardLane } from "../../client/index.ts";
import { laneStateOf } from "../shared/lane-state.ts";
import { frameTitle, gameTitle } from "../shared/words.ts";
import { useMinutesLeft } from "./time-left.ts";

/** A first name of up to this many characters is never cut to its initial. */
const LONGEST_SHORT_NAME = 5;

type Players = NonNullable<BoardLane["players"]>;

/** Players who are shown together. In a league's match, they are of one team. */
interface Group {
  readonly team?: string;
  readonly players: Players;
}

interface LaneTileProps {
  readonly lane: BoardLane;
  /** All the lanes that its game is on. */
  readonly pair: readonly BoardLane[];
  /** How many lines the tile has room for. @default all of them, with no name shortened */
  readonly maxLines?: number;
  /** How often the board has shown all its lanes. Each time, a tile shows its next page of players. */
  readonly round: number;
  /** It is booked now or soon. */
  readonly isReserved: boolean;
}

export function LaneTile({ lane, pair, maxLines, round, isReserved }: LaneTileProps) {
  const { number, players = [], teams } = lane;
  const place = pair.indexOf(lane);
  const hasOwnTeam = pair.length > 1 && teams?.length === pair.length;
  // Guests come after the teams, and share the last team's tile.
  const groups = groupsOn(lane).filter((_, index) => !hasOwnTeam || Math.min(index, pair.length - 1) === place);
  // If the players fill the tile, one line goes to the party's name, and the players are shown a page at a time.
  const isNamed = maxLines !== undefined && lane.party !== undefined && players.length >= maxLines;
  // Without teams, the two tiles of a pair show different pages, so that together they show twice as many players.
  const shown = maxLines
    ? pageOf(groups, teams || isNamed ? maxLines - 1 : maxLines, round + (hasOwnTeam ? 0 : place))
    : groups;
  const hidden = headcountOf(groups) - headcountOf(shown);
  const spareLines = maxLines && maxLines - headcountOf(shown);
  const hasRoom = !maxLines || isNamed || players.length < maxLines;
  return (
    <li class={`tile ${laneStateOf(lane)}${isReserved ? " reserved" : ""}`}>
      <h2>
        <span class="unseen">Lane </span>
        <span class="tile-number">{number}</span>{" "}
        <span class="tile-state">{stateInWords(lane, isReserved)}</span>
      </h2>
      {hidden > 0 && (
        <p class="tile-more">
          +{hidden}
          <span class="unseen"> more</span>
        </p>
      )}
      {players.length > 0 && (
        <div class="tile-lines" style={{ "--spare-lines": spareLines }}>
          {!teams && hasRoom && <Caption lane={lane} title={lane.party} />}
          {shown.map((group) => [
            group.team && <Caption lane={lane} title={group.team} />,
            <ol key={group.team}>
              {group.players.map(({ name, total, handicap = 0, withdrawn }, index) => (
                <li key={index} class={withdrawn ? "gone" : undefined}>
                  <bdi>{maxLines ? shortNameOf(name, players) : name}</bdi>
                  <strong>{total + handicap}</strong>
                </li>
              ))}
            </ol>,
          ])}
        </div>
      )}
    </li>
  );
}

/** Names the party or the team, and says how far it has got if the line has room for both. */
function Caption({ lane, title }: { lane: BoardLane; title?: string }) {
  const { endsAt, gameNumber = 1, gamesLeft } = lane;
  const game = gameTitle(gameNumber, scoringOf(lane));
  const minutes = useMinutesLeft(endsAt);
  const time = minutes === 0 ? "Time is up" : minutes && `${minutes} min left`;
  const progress = time || (gamesLeft !== undefined && `${game} of ${gameNumber + gamesLeft}`);
  if (!title && !progress) return null;
  return (
    <p class="tile-caption">
      {title && <b dir="auto">{title}</b>} {progress && <span>{progress}</span>}
    </p>
  );
}

function groupsOn({ players = [], teams }: BoardLane): Group[] {
  if (!teams) return [{ players }];
  const ofTeams = teams.map((team, index) => ({
    team,
    players: players.filter((one) => one.team === index + 1),
  }));
  const guests = players.filter(({ team }) => team === undefined);
  return guests.length > 0 ? [...ofTeams, { team: "Guests", players: guests }] : ofTeams;
}

/** Returns one page, which wraps around after the last. A team whose members are all absent still has its page. */
function pageOf(groups: readonly Group[], size: number, page: number): Group[] {
  const pages = groups.flatMap((group) =>
    group.players.length > 0 ? pagesOf(group.players, size).map((players) => ({ ...group, players })) : group,
  );
  return pages.slice(page % pages.length).slice(0, 1);
}

/** Splits `items` into pages of `size`. The last may be shorter. */
export function pagesOf<Item>(items: readonly Item[], size: number): Item[][] {
  const count = Math.ceil(items.length / size);
  return Array.from({ length: count }, (_, page) => items.slice(page * size, (page + 1) * size));
}

function headcountOf(groups: readonly Group[]): number {
  return groups.flatMap(({ players }) => players).length;
}

function stateInWords({ closed, gameId, status, frame = 1, scoring }: BoardLane, isReserved: boolean): string {
  if (closed) return "Closed";
  if (status === undefined) return gameId ? "In use" : isReserved ? "Booked" : "Open";
  return status === "finished" ? "Final" : frameTitle(frame, scoringOf({ scoring }));
}

// The stylesheet cuts off the end of a long name, so "Christopher Anderson" and "Christopher Andrews" would look the
// same. Players who share a long first name are shown as "C. Anderson" and "C. Andrews".
function shortNameOf(name: string, players: Players): string {
  const [first = "", ...rest] = name.split(" ");
  const namesakes = players.filter((other) => other.name.startsWith(`${first} `));
  // A name such as "Bowler 2" has a number where a surname would be, and fits as it is.
  return /\p{L}/u.test(rest.join()) && first.length > LONGEST_SHORT_NAME && namesakes.length > 1
    ? `${[...first][0]}. ${rest.join(" ")}`
    : name;
}
