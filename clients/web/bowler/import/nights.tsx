// A list of nights with their scores, for the preview of an import or of an undo.

import { useState } from "preact/hooks";
import { counted } from "../../../words.ts";
import { Button } from "../../shared/controls/button.tsx";
import type { Excerpt, NightExcerpt } from "./summary.ts";

const SHOWN_AT_FIRST = 5;

interface NightsProps {
  readonly label: string;
  readonly nights: Excerpt<NightExcerpt>;
  /** An account's nights are all its own, so only an alley's are named. */
  readonly named: boolean;
  /** What to call a night's `before` and `scores`, in the order in which to show them. */
  readonly versions?: readonly (readonly [field: "before" | "scores", title: string])[];
}

export function Nights({ label, nights: { first, count }, named, versions = [] }: NightsProps) {
  const { shown, button } = useShowAll(first, SHOWN_AT_FIRST, count);
  return (
    <>
      <ol class="filed" aria-label={label}>
        {shown.map((night, index) => (
          <li key={index}>
            <p class="filed-name">
              {named && <bdi>{night.name}</bdi>}{" "}
              <span class={named ? "quiet" : undefined}>{night.day ? daysInWords(night.day) : "No date"}</span>
            </p>
            {night.before ? (
              <div class="filed-versions">
                {versions.map(([field, title]) => (
                  <Scores
                    key={field}
                    title={title}
                    scores={night[field]}
                    other={night[field === "before" ? "scores" : "before"]}
                  />
                ))}
              </div>
            ) : (
              <Scores scores={night.scores} />
            )}
          </li>
        ))}
      </ol>
      {button ||
        (count > first.length && <p class="quiet">and {counted(count - first.length, "more night")}</p>)}
    </>
  );
}

interface ScoresProps {
  readonly title?: string;
  readonly scores?: Excerpt<number>;
  /** The night's other version. The scores that differ from it are marked. */
  readonly other?: Excerpt<number>;
}

function Scores({ title, scores: { first, count } = { first: [], count: 0 }, other }: ScoresProps) {
  const tiles = first.map((score, game) => {
    const Tile = other && other.first[game] !== score ? "mark" : "b";
    return [<Tile key={game}>{score}</Tile>, " "];
  });
  return (
    <p class="filed-scores">
      {title && <small>{title} </small>}
      {tiles}
      {count === 0 && <small>no games</small>}
      {count > first.length && <small>and {count - first.length} more</small>}
    </p>
  );
}

/** Shows the first few of `items`, with a button for the rest. `count` is the length of the list that they start. */
export function useShowAll<Item>(items: readonly Item[], few: number, count = items.length) {
  const [isOpen, setOpen] = useState(false);
  // A button in place of just one item would save no room.
  const isCut = !isOpen && items.length > few + 1;
  const button = isCut && (
    <Button kind="show-all" onPress={() => setOpen(true)}>
      {count > items.length ? `Show the first ${items.length} of ${count}` : `Show all ${count}`}
    </Button>
  );
  return { shown: isCut ? items.slice(0, few) : items, button };
}

/** Takes days such as 2026-03-14, and returns "Mar 14, 2026" or "Mar 14 – Apr 4, 2026" in any time zone. */
export function daysInWords(from: string, to = from): string {
  const format = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeZone: "UTC" });
  return format.formatRange(new Date(from), new Date(to));
}
