// What a user may say about a file: the answer that it cannot be read without, and the options.

import type { ScoringName } from "../../../../domain/index.ts";
import type { ChoiceNeeded, Choices, Target } from "../../../files/index.ts";
import { Choice, Field, Form, textIn } from "../../shared/controls/form.tsx";
import { SCORING_TITLES } from "../../shared/words.ts";

export type Answers = Choices & Pick<Target, "player" | "addRegulars">;

const LABELS = { dates: "Its dates have", sheet: "Sheet", player: "Whose games are yours" };
const DATE_ORDERS = Object.entries({ dmy: "The day first", mdy: "The month first" });
const MEANINGS = Object.entries({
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

export function Question({ need, onAnswer }: { need: ChoiceNeeded; onAnswer: (answers: Answers) => void }) {
  const { problem, choice, options } = need;
  if (choice === "columns") {
    // A heading is matched by its letters and digits, so the sign that would end it can be left out.
    const pairs = (fields: FormData) =>
      options.map((heading, index) => `${heading.replaceAll("=", " ")}=${textIn(fields, String(index))}`);
    return (
      <Form action="Read it so" onSubmit={(fields) => onAnswer({ columns: pairs(fields).join() })}>
        <p role="status">{problem}</p>
        {options.map((heading, index) => (
          <Choice key={index} label={heading} name={String(index)} options={MEANINGS} />
        ))}
      </Form>
    );
  }
  const offered = choice === "dates" ? DATE_ORDERS : options.map((option) => [option, option] as const);
  return (
    <Form action="Read it so" onSubmit={(fields) => onAnswer({ [choice]: textIn(fields, "answer") })}>
      <p role="status">{problem}</p>
      <Choice label={LABELS[choice]} name="answer" options={offered} />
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
        <summary>If the file does not say</summary>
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
