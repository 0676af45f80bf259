// The preview of an import: what would be stored, the questions that the file raises, and the options for
// reading it.

import { useState } from "preact/hooks";
import type { ScoringName } from "../../../../domain/index.ts";
import {
  ChoiceNeeded,
  type Choices,
  type GameToImport,
  type ImportPlan,
  type ImportTarget,
  type ParsedGamesFile,
  planImport,
} from "../../../files/games/import.ts";
import { counted } from "../../../words.ts";
import { Failure, isUnanswered } from "../../shared/controls/attempt.tsx";
import { Button } from "../../shared/controls/button.tsx";
import { Choice, Field, Form, textIn } from "../../shared/controls/form.tsx";
import { useLoaded } from "../../shared/on-demand.tsx";
import { playedDay, SCORING_TITLES } from "../../shared/words.ts";
import type { Destination } from "./storing.tsx";

const SHOWN_GAMES = 10;

/** Everything that the user has said about the file, through `Question` and `Options`. */
export type Answers = Choices & Pick<ImportTarget, "player" | "addRegulars">;

const QUESTION_LABELS = { dates: "Its dates have", sheet: "Sheet", player: "Whose games are yours" };
const DATE_ORDERS = Object.entries({ dmy: "The day first", mdy: "The month first" });
const COLUMN_MEANINGS = Object.entries({
  ignore: "Ignore it",
  name: "Name",
  date: "Date",
  total: "Score of the game",
  handicap: "Handicap",
  marks: "All of the game's marks",
  game: "Game's number",
  frame: "Frame's number",
  pins: "Pins of one ball",
  ...Object.fromEntries([1, 2, 3, 4, 5, 6].map((number) => [`game ${number}`, `Score of game ${number}`])),
});

interface PlanPreviewProps {
  readonly reader: () => Promise<ParsedGamesFile>;
  readonly destination: Destination;
  readonly target: ImportTarget;
  readonly onAnswer: (answers: Answers) => void;
  readonly onAccept: (plan: ImportPlan) => void;
}

/** Plans the import once, when it mounts. Shows the plan, or the question that must be answered first. */
export function PlanPreview({ reader, destination, target, onAnswer, onAccept }: PlanPreviewProps) {
  const [retries, setRetries] = useState(0);
  const { value: planned, failure } = useLoaded(async () => {
    const reading = await reader();
    return { reading, plan: await planImport(destination.client, reading, target) };
  }, [retries]);
  if (failure instanceof ChoiceNeeded) return <Question need={failure} onAnswer={onAnswer} />;
  if (planned) return <PlannedGames reading={planned.reading} plan={planned.plan} onAccept={onAccept} />;
  return (
    <>
      {failure ? <Failure of={failure} /> : <p role="status">Reading…</p>}
      {isUnanswered(failure) && <Button onPress={() => setRetries(retries + 1)}>Try again</Button>}
    </>
  );
}

interface PlannedGamesProps {
  readonly reading: ParsedGamesFile;
  readonly plan: ImportPlan;
  readonly onAccept: (plan: ImportPlan) => void;
}

function PlannedGames({ reading, plan, onAccept }: PlannedGamesProps) {
  const { games, newRegulars } = plan;
  const unshown = games.length - SHOWN_GAMES;
  return (
    <>
      <p class="quiet">{reading.layout}</p>
      {[...reading.warnings, ...plan.warnings].map((warning) => (
        <p key={warning} class="banner">
          {warning}
        </p>
      ))}
      <ol class="filed" aria-label="Games to import">
        {games.slice(0, SHOWN_GAMES).map((game, index) => (
          <GameRow key={index} game={game} />
        ))}
      </ol>
      {unshown > 0 && <p class="quiet">and {counted(unshown, "more game")}</p>}
      {plan.account && games.some(({ players }) => players.length > 1) && (
        <p class="quiet">Your records against friends do not come with a file.</p>
      )}
      {newRegulars.length > 0 && <p>New regulars: {newRegulars.map(({ name }) => name).join(", ")}</p>}
      {games.length + newRegulars.length > 0 ? (
        <Button kind="button primary" onPress={() => onAccept(plan)}>
          Import {counted(games.length, "game")}
        </Button>
      ) : (
        <p role="status">There is nothing to import.</p>
      )}
    </>
  );
}

function GameRow({ game: { playedAt, playedOn, players } }: { game: GameToImport }) {
  // An export has only the account's own result of a deleted game. The friends who bowled the game before it are
  // carried into it as withdrawn, with no balls, and did not score 0.
  const bowlers = players.filter(({ withdrawn, score, me }) => me || !withdrawn || score > 0);
  return (
    <li>
      <span class="quiet">{playedAt ? playedDay({ playedAt, playedOn }) : "Today"}</span>
      <div>
        {bowlers.map(({ name, score, total }, index) => (
          <p key={index}>
            <bdi>{name}</bdi>
            {total !== undefined && <small class="quiet">total only</small>}
            <b>{score}</b>
          </p>
        ))}
      </div>
    </li>
  );
}

function Question({ need, onAnswer }: { need: ChoiceNeeded; onAnswer: (answers: Answers) => void }) {
  const { problem, choice, options } = need;
  if (choice === "columns") {
    // The answer is a list of "heading=meaning" pairs, so a heading must not contain "=". Replacing that sign
    // is harmless, because headings are matched by their letters and digits alone.
    const pairs = (fields: FormData) =>
      options.map((heading, index) => `${heading.replaceAll("=", " ")}=${textIn(fields, String(index))}`);
    return (
      <Form action="Read it so" onSubmit={(fields) => onAnswer({ columns: pairs(fields).join() })}>
        <p role="status">{problem}</p>
        {options.map((heading, index) => (
          <Choice key={index} label={heading} name={String(index)} options={COLUMN_MEANINGS} />
        ))}
      </Form>
    );
  }
  const offered = choice === "dates" ? DATE_ORDERS : options.map((option) => [option, option] as const);
  return (
    <Form action="Read it so" onSubmit={(fields) => onAnswer({ [choice]: textIn(fields, "answer") })}>
      <p role="status">{problem}</p>
      <Choice label={QUESTION_LABELS[choice]} name="answer" options={offered} />
    </Form>
  );
}

export function Options({ atAlley, onAnswer }: { atAlley: boolean; onAnswer: (answers: Answers) => void }) {
  return (
    <>
      {atAlley && (
        <Field
          label="Make a regular of each name that is not one yet"
          type="checkbox"
          onChange={(event) => onAnswer({ addRegulars: event.currentTarget.checked })}
        />
      )}
      <details>
        <summary>Name and scoring, if the file has none</summary>
        <div class="fields">
          <Field
            label="Name"
            autocapitalize="words"
            onChange={(event) => onAnswer({ name: event.currentTarget.value.trim() || undefined })}
          />
          <Choice
            label="Scoring"
            name="scoring"
            options={Object.entries(SCORING_TITLES)}
            onChoose={(scoring) => onAnswer({ scoring: scoring as ScoringName })}
          />
        </div>
      </details>
    </>
  );
}
