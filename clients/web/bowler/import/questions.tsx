// The questions that a file raises, and the list from which the user changes an answer.

import type { ColumnsInDoubt } from "../../../files/messages.ts";
import { ColumnsQuestion } from "../../shared/columns-question.tsx";
import { Button } from "../../shared/controls/button.tsx";
import { Field, Form } from "../../shared/controls/form.tsx";
import type { Answers } from "./orders.ts";
import type { Question } from "./summary.ts";

const LABELS = {
  sheet: "Sheet",
  dates: "Dates",
  year: "Year of the first date",
  player: "Whose games are yours",
};
const DATE_ORDERS: Readonly<Record<string, string>> = { dmy: "Day first (31/12)", mdy: "Month first (12/31)" };

/** The questions that have been answered, kept so that they can be asked again. */
export type Asked = Partial<Record<Question["choice"], Question>>;

interface Said {
  readonly answers: Answers;
  readonly asked: Asked;
}

/** Adds an answer. Another sheet has columns, dates and players of its own, so those answers are dropped with it. */
export function withAnswer({ answers, asked }: Said, question: Question, text: string): Said {
  const { name, scoring, addRegulars, sheet } = answers;
  if (question.choice === "sheet" && text !== sheet)
    return { answers: { name, scoring, addRegulars, sheet: text }, asked: { sheet: question } };
  // Other columns may hold other names and dates.
  const dropped = question.choice === "columns" &&
    text !== answers.columns && { player: undefined, dates: undefined, year: undefined };
  return {
    answers: { ...answers, ...dropped, [question.choice]: text },
    asked: { ...asked, [question.choice]: question },
  };
}

interface QuestionFormProps {
  readonly question: Question;
  readonly answers: Answers;
  readonly onAnswer: (text: string) => void;
}

export function QuestionForm({ question, answers, onAnswer }: QuestionFormProps) {
  const { problem, choice, options, suggested, table } = question;
  if (choice === "columns")
    return table && <ColumnsQuestion problem={problem} table={table} onAnswer={onAnswer} />;
  const first = answers[choice] ?? suggested;
  const submit = (fields: FormData) => {
    if (!fields.get("answer")) throw new Error("Choose one first.");
    onAnswer(String(fields.get("answer")));
  };
  const sorted = choice === "player" ? options?.toSorted(new Intl.Collator().compare) : options;
  return (
    <Form action="Continue" onSubmit={submit}>
      <p role="status">{problem}</p>
      {sorted && choice !== "year" ? (
        <label class="field">
          <span>{LABELS[choice]}</span>
          <select name="answer">
            <option value="">Choose…</option>
            {sorted.map((option) => (
              <option key={option} value={option} selected={option === first}>
                {answerInWords(choice, option)}
              </option>
            ))}
          </select>
        </label>
      ) : (
        <Field
          label={LABELS[choice]}
          name="answer"
          defaultValue={first}
          inputMode={choice === "year" ? "numeric" : undefined}
          required
        />
      )}
    </Form>
  );
}

function answerInWords(choice: Question["choice"], answer: string): string | undefined {
  return choice === "dates" ? DATE_ORDERS[answer] : answer;
}

interface AnswersGivenProps extends Said {
  /** How the file's columns were taken, whether or not the user was asked. */
  readonly columns?: ColumnsInDoubt;
  readonly onChange: (question: Question) => void;
}

export function AnswersGiven({ answers, asked, columns, onChange }: AnswersGivenProps) {
  const table = columns ?? asked.columns?.table;
  const rows = (["player", "dates", "year", "sheet"] as const).flatMap((choice) => {
    const [question, answer] = [asked[choice], answers[choice]];
    if (!question || answer === undefined) return [];
    return (
      <li key={choice} class="spread">
        <p>
          <small class="quiet">{LABELS[choice]}</small> <bdi>{answerInWords(choice, answer)}</bdi>
        </p>
        <Button label={`Change: ${LABELS[choice]}`} onPress={() => onChange(question)}>
          Change
        </Button>
      </li>
    );
  });
  const problem = "Choose what each column holds.";
  return (
    <>
      {rows.length > 0 && <ul class="import-answers">{rows}</ul>}
      {table && (
        <Button
          onPress={() => onChange({ choice: "columns", problem, table: columns ?? answered(table, answers) })}
        >
          Change what the columns mean
        </Button>
      )}
    </>
  );
}

// Fills the table in with the user's own answer, which has a meaning for each column in order.
function answered(table: ColumnsInDoubt, { columns }: Answers): ColumnsInDoubt {
  return { ...table, meanings: columns?.split(",").map((pair) => pair.split("=")[1]) ?? table.meanings };
}

interface AssumptionsProps {
  readonly answers: Answers;
  readonly description?: string;
  /** An account's games take the account's name. */
  readonly asksName: boolean;
  readonly onRevise: (answers: Answers) => void;
}

/** How the file was read, and the name for games that have none. Few users need either. */
export function Assumptions({ answers, description, asksName, onRevise }: AssumptionsProps) {
  return (
    <details>
      <summary>How the file was read</summary>
      {description && <p class="quiet">{description}</p>}
      {asksName && (
        <Field
          label="Bowler's name, if the file has none"
          autocapitalize="words"
          defaultValue={answers.name}
          onChange={(event) => onRevise({ name: event.currentTarget.value.trim() || undefined })}
        />
      )}
    </details>
  );
}
