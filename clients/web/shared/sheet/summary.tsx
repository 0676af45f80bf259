// What a finished game adds to its sheet: each player's strikes, spares and honours, and who leads the series.

import { Sparkles, Star } from "lucide-preact";
import { highlightsOf, leadOf } from "../../../../domain/bowling/highlights.ts";
import { scoringOf } from "../../../../domain/bowling/scoring.ts";
import type { PlayerCard, Series } from "../../../../domain/index.ts";
import type { Game } from "../../../client/index.ts";
import { counted } from "../../../words.ts";
import { listed } from "../words.ts";

/** The strip under a player's frames. */
export function LineSummary({ game, player }: { game: Game; player: PlayerCard }) {
  const { strikes, spares, honour } = highlightsOf(game, player);
  const marks = [strikes > 0 && counted(strikes, "strike"), spares > 0 && counted(spares, "spare")].filter(
    Boolean,
  );
  if (marks.length === 0 && !honour) return null;
  return (
    <p class="line-summary">
      <span>{marks.join(" · ")}</span>
      {honour && (
        <strong class="honour">
          {honour === "perfect" ? <Star /> : <Sparkles />}
          {honour === "perfect" ? "Perfect game" : "Clean game"}
        </strong>
      )}
    </p>
  );
}

/** Shows nothing before a second game, or in a league's match, where the teams' points are what counts. */
export function SeriesLeader({ game, series }: { game: Game; series: Series }) {
  const words = !game.league && leadInWords(series, game);
  return words ? <p class="series-leader">{words}</p> : null;
}

export function leadInWords(series: Series, game: Game): string | undefined {
  const lead = leadOf(series);
  if (!lead) return undefined;
  const { leaders, total, margin } = lead;
  const names = listed(leaders.map(({ name }) => name));
  if (leaders.length > 1) return `${names} are level in the series on ${total}`;
  if (margin === undefined) return `${total} for ${counted(series.games.length, scoringOf(game).words.game)}`;
  return `${names} leads the series by ${margin}`;
}
