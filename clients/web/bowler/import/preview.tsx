// The preview of an import: how many games are new, already there and changed, the nights behind each count, and
// the button that stores them.

import { Check, CircleCheck } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { SCORINGS } from "../../../../domain/bowling/scoring.ts";
import { capitalised } from "../../../../domain/capitalised.ts";
import { counted } from "../../../words.ts";
import { Button, LinkButton } from "../../shared/controls/button.tsx";
import { Field } from "../../shared/controls/form.tsx";
import { listed } from "../../shared/words.ts";
import type { Destination } from "./destination.ts";
import { daysInWords, Nights, useShowAll } from "./nights.tsx";
import type { Answers } from "./orders.ts";
import type { Summary } from "./summary.ts";

const WARNINGS_AT_FIRST = 3;
const OLD_AND_NEW = [
  ["before", "Was"],
  ["scores", "Now"],
] as const;
const THERE_AND_FILED = [
  ["before", "There"],
  ["scores", "File"],
] as const;

export interface Accepted {
  readonly removeMissing: boolean;
  /** What the preview promised. `removed` includes the missing nights' games, if they are to go. */
  readonly counts: Summary["counts"];
}

interface PreviewProps {
  readonly summary: Summary;
  /** False while the preview for newer answers is on its way. */
  readonly isCurrent: boolean;
  readonly answers: Answers;
  readonly destination: Destination;
  readonly onRevise: (answers: Answers) => void;
  readonly onAccept: (accepted: Accepted) => void;
}

export function Preview({ summary, isCurrent, answers, destination, onRevise, onAccept }: PreviewProps) {
  // The tick belongs to the list that the user saw. Other answers can make other nights the missing ones.
  const [tickedFor, setTickedFor] = useState<Summary>();
  const removeMissing = tickedFor === summary;
  const { newRegulars, hasStrangers, missingGames } = summary;
  const counts = { ...summary.counts, removed: summary.counts.removed + (removeMissing ? missingGames : 0) };
  const action = actionInWords(counts, newRegulars.count);
  return (
    <>
      <Tally summary={summary} />
      {!isCurrent && <progress aria-label="Reading" />}
      {!action && isCurrent && <NothingNew summary={summary} atAlley={Boolean(destination.alley)} />}
      <Warnings warnings={summary.warnings} />
      {(hasStrangers || answers.addRegulars) && (
        <Field
          label="Make a regular of each name that is not one yet"
          type="checkbox"
          checked={answers.addRegulars}
          onChange={(event) => onRevise({ addRegulars: event.currentTarget.checked })}
        />
      )}
      {newRegulars.count > 0 && <p>New regulars: {newRegulars.names}</p>}
      <Similar summary={summary} named={Boolean(destination.alley)} answers={answers} onRevise={onRevise} />
      <NightsByStatus summary={summary} named={Boolean(destination.alley)}>
        <Field
          label={`Remove ${missingGames === 1 ? "this game" : `these ${missingGames} games`}`}
          type="checkbox"
          checked={removeMissing}
          onChange={(event) => setTickedFor(event.currentTarget.checked ? summary : undefined)}
        />
      </NightsByStatus>
      {summary.hasSharedGames && !destination.alley && counts.added > 0 && (
        <p class="quiet">Your records against friends do not come with a file.</p>
      )}
      {action ? (
        <div class="import-action">
          <Button
            kind="button primary"
            icon={Check}
            off={!isCurrent}
            onPress={() => onAccept({ removeMissing, counts })}
          >
            {action}
          </Button>
        </div>
      ) : (
        <LinkButton
          kind={hasStrangers ? "button" : "button primary"}
          address={destination.games.address}
          replaces
        >
          {destination.games.text}
        </LinkButton>
      )}
    </>
  );
}

/** Returns all that the button will do, such as "Import 12 games and correct 1 game", or "" if there is nothing. */
function actionInWords({ added, changed, removed }: Summary["counts"], newRegulars: number): string {
  const steps = [
    added > 0 && `import ${counted(added, "game")}`,
    changed > 0 && `correct ${counted(changed, "game")}`,
    removed > 0 && `remove ${counted(removed, "game")}`,
    added === 0 && newRegulars > 0 && `add ${counted(newRegulars, "regular")}`,
  ];
  return capitalised(listed(steps.filter((step) => step !== false)));
}

function Tally({ summary: { counts, from, to, average, scorings } }: { summary: Summary }) {
  const figures = Object.entries({ new: counts.added, "already there": counts.there, changed: counts.changed });
  return (
    <div class="import-tally" role="status">
      <ul class="import-counts" aria-label="Games">
        {figures.map(([title, count]) => (
          <li key={title} class={count === 0 ? "import-count none" : "import-count"}>
            <b>{count}</b> {title}
          </li>
        ))}
      </ul>
      <p class="spread">
        {from && <span>{daysInWords(from, to)}</span>}
        {average !== undefined && (
          <span>
            Average <b>{Math.floor(average)}</b>
          </span>
        )}
      </p>
      <p class="quiet">{scorings.map((scoring) => SCORINGS[scoring].title).join(", ")}</p>
    </div>
  );
}

function NothingNew({
  summary: { counts, hasStrangers, similar },
  atAlley,
}: {
  summary: Summary;
  atAlley: boolean;
}) {
  if (hasStrangers) return <p class="import-verdict">The file has nothing new for your regulars.</p>;
  const allThere = `${atAlley ? "The alley has" : "You have"} all of ${similar.count > 0 ? "the others" : "these"} already.`;
  return (
    <p class={counts.there > 0 ? "import-verdict done" : "import-verdict"} role="status">
      {counts.there > 0 && <CircleCheck />}
      {counts.there > 0 ? allThere : "There is nothing to import."}
    </p>
  );
}

function Warnings({ warnings }: { warnings: readonly string[] }) {
  const { shown, button } = useShowAll(warnings, WARNINGS_AT_FIRST);
  if (warnings.length === 0) return null;
  return (
    <div class="banner import-warnings">
      <ul aria-label="Warnings">
        {shown.map((warning) => (
          <li key={warning}>{warning}</li>
        ))}
      </ul>
      {button}
    </div>
  );
}

interface SimilarProps extends Pick<PreviewProps, "summary" | "answers" | "onRevise"> {
  readonly named: boolean;
}

function Similar({ summary: { similar }, named, answers, onRevise }: SimilarProps) {
  if (similar.count === 0) return null;
  return (
    <section class="filed-group">
      <h3>The same night, or another?</h3>
      <p class="quiet">
        Scores much like these are there already, typed in or from another file. Importing adds these as well.
      </p>
      <Nights label="Like scores that are there" nights={similar} named={named} versions={THERE_AND_FILED} />
      <Field
        label={`Leave ${similar.count === 1 ? "this night" : `these ${similar.count} nights`} out`}
        type="checkbox"
        checked={answers.skipSimilar}
        onChange={(event) => onRevise({ skipSimilar: event.currentTarget.checked })}
      />
    </section>
  );
}

interface NightsByStatusProps {
  readonly summary: Summary;
  readonly named: boolean;
  /** The choice to remove the missing nights. */
  readonly children: ComponentChildren;
}

function NightsByStatus({ summary: { nights }, named, children }: NightsByStatusProps) {
  return (
    <>
      {nights.changed.count > 0 && (
        <section class="filed-group">
          <h3>Changed since you last imported this file</h3>
          <Nights label="Changed" nights={nights.changed} named={named} versions={OLD_AND_NEW} />
        </section>
      )}
      {nights.missing.count > 0 && (
        <section class="filed-group">
          <h3>No longer in the file</h3>
          <p class="quiet">You imported these from a file of this name. They stay unless you remove them.</p>
          <Nights label="No longer in the file" nights={nights.missing} named={named} />
          {children}
        </section>
      )}
      {nights.new.count > 0 && (
        <section class="filed-group">
          <h3>New</h3>
          <Nights label="New" nights={nights.new} named={named} />
        </section>
      )}
      {nights.there.count > 0 && (
        <details class="filed-group">
          <summary>Already there</summary>
          <Nights label="Already there" nights={nights.there} named={named} />
        </details>
      )}
    </>
  );
}
