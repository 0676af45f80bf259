// The totals shown beside a scoresheet: each player's over a series, and each team's in a league game.

import { SCORINGS, type ScoringName } from "../../../../domain/bowling/scoring.ts";
import { capitalised } from "../../../../domain/capitalised.ts";
import type { Series } from "../../../../domain/index.ts";
import { runningTotals } from "../../../../domain/league/fixture.ts";
import type { Match } from "../../../client/index.ts";
import { counted } from "../../../words.ts";
import type { RecordedGame } from "./league-totals.tsx";

interface SeriesTableProps {
  readonly scoring: ScoringName;
  readonly series: Series;
  /** The number of the game whose sheet is on screen. */
  readonly shown: number;
  /** The address of another game's scoresheet. */
  readonly addressOf: (game: Series["games"][number]) => string;
}

export function SeriesTable({ series: { games, players }, scoring, shown, addressOf }: SeriesTableProps) {
  const handicapped = players.some(({ total, totalWithHandicap }) => total !== totalWithHandicap);
  const title = capitalised(SCORINGS[scoring].words.game);
  const heads = games.map((game) => (
    <th key={game.number} scope="col" aria-current={game.number === shown || undefined}>
      <a href={game.number === shown ? undefined : addressOf(game)}>
        <span class="unseen">{`${title} `}</span>
        {game.number}
      </a>
    </th>
  ));
  const rows = players.map(({ seat, name, scores, total, totalWithHandicap }) => (
    <tr key={seat}>
      <th scope="row">
        <bdi>{name}</bdi>
      </th>
      {games.map(({ number }) => (
        <td key={number}>{scores.find(({ game }) => game === number)?.total ?? "–"}</td>
      ))}
      {handicapped && <td class="quiet">{totalWithHandicap > total && `+${totalWithHandicap - total}`}</td>}
      <td class="sum">{totalWithHandicap}</td>
    </tr>
  ));
  return (
    <section class="series" aria-label="Series totals">
      <table>
        <thead>
          <tr>
            <th scope="col">{title}</th>
            {heads}
            {handicapped && <th scope="col">Hcp</th>}
            <th scope="col">Series</th>
          </tr>
        </thead>
        <tbody>{rows}</tbody>
      </table>
    </section>
  );
}

/**
 * Both teams' pins, worked out on the device until the league has given its verdict. The points need `match`, from
 * the server. Shows nothing outside a league.
 */
export function TeamTotals({ game, match }: { game: RecordedGame; match?: Match }) {
  if (!game.league) return null;
  const { verdict } = game;
  const teams = verdict?.teams ?? runningTotals(game.league, game);
  const winners = verdict?.isProvisional ? [] : (verdict?.winners ?? []).map(({ team }) => team);
  const isProvisional = verdict?.isProvisional ?? teams.some(({ provisional }) => provisional);
  const tiles = teams.map((running) => {
    const { team, name, lines, scratch, handicap, withHandicap, forfeit, provisional } = running;
    const side = match?.teams.find((each) => each.team === team);
    const decided = side?.games.findLastIndex(({ points }) => points !== undefined) ?? -1;
    const entered = side?.games[game.series.number - 1];
    const ahead = entered && !entered.unfinished ? entered.withHandicap : undefined;
    const pins = handicap > 0 ? `${scratch} + ${handicap} ${provisional ? "provisional " : ""}hcp` : "";
    const elsewhere = ahead === undefined ? "not bowling tonight" : "bowled ahead";
    return (
      <li key={team} class={winners.includes(team) ? "team winner" : "team"}>
        <bdi class="name">{name}</bdi>
        <strong>{lines.length > 0 ? withHandicap : ahead}</strong>
        <small>{lines.length > 0 ? (forfeit ? "too few bowlers: forfeit" : pins) : elsewhere}</small>
        <small class="points">
          {side &&
            decided >= 0 &&
            `${counted(side.points, "point")}${isProvisional ? ", provisionally" : ` after game ${decided + 1}`}`}
        </small>
      </li>
    );
  });
  return (
    <ul class="teams" aria-label="Teams">
      {tiles}
    </ul>
  );
}
