// Asks what each column of a file holds, above a few of the file's own rows. Games, rosters and league scores
// all ask with it.

import type { RefObject } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { ColumnsInDoubt } from "../../files/messages.ts";
import { counted } from "../../words.ts";
import { Button } from "./controls/button.tsx";
import { Form } from "./controls/form.tsx";

interface ColumnsQuestionProps {
  readonly problem: string;
  readonly table: ColumnsInDoubt;
  /** Gets every column's meaning by its position, such as `column 1=name,column 2=game 1,column 3=ignore`. */
  readonly onAnswer: (columns: string) => void;
}

export function ColumnsQuestion(props: ColumnsQuestionProps) {
  // The key starts afresh when an answer leads to a question about another table.
  return <ColumnsForm key={JSON.stringify(props.table)} {...props} />;
}

function ColumnsForm({ problem, table, onAnswer }: ColumnsQuestionProps) {
  const [meanings, setMeanings] = useState(table.meanings);
  const box = useRef<HTMLElement>(null);
  const unchosen = meanings.filter((meaning) => !meaning).length;
  useLayoutEffect(() => showFirstUnchosen(box.current), []);
  const hidden = useHiddenColumns(box);
  const scroll = (way: number) => box.current?.scrollBy({ left: way * box.current.clientWidth * 0.7 });
  const answer = () => {
    if (unchosen === 0) return onAnswer(meanings.map((meaning, at) => `column ${at + 1}=${meaning}`).join());
    showFirstUnchosen(box.current);
    throw new Error("Choose what each marked column holds.");
  };
  const choices = meanings.map((meaning, column) => (
    <ColumnMeaning
      key={column}
      table={table}
      column={column}
      meaning={meaning}
      onChoose={(chosen) => setMeanings(meanings.with(column, chosen))}
    />
  ));
  return (
    <Form action="Continue" kind="columns-question" onSubmit={answer}>
      <p role="status">{problem}</p>
      <section ref={box} class="columns-box" aria-label="The top of your file">
        <table>
          <thead>
            <tr>{choices}</tr>
          </thead>
          <FileRows table={table} meanings={meanings} />
        </table>
      </section>
      <div class="columns-count">
        {hidden.left > 0 && <Button onPress={() => scroll(-1)}>← {hidden.left} more</Button>}
        <p class="quiet" aria-live="polite">
          {counted(meanings.length, "column")}
          {unchosen > 0 && `, ${unchosen} still to choose`}
        </p>
        {hidden.right > 0 && <Button onPress={() => scroll(1)}>{hidden.right} more →</Button>}
      </div>
    </Form>
  );
}

// Counts the columns that are out of view. A scroll bar is not enough, because phones and many laptops hide it.
function useHiddenColumns(box: RefObject<HTMLElement | null>) {
  const [left, setLeft] = useState(0);
  const [right, setRight] = useState(0);
  useLayoutEffect(() => {
    const root = box.current;
    if (!root) return;
    const count = () => {
      const view = root.getBoundingClientRect();
      const choices = [...root.querySelectorAll("select")].map((choice) => choice.getBoundingClientRect());
      setLeft(choices.filter((choice) => choice.left < view.left).length);
      setRight(choices.filter((choice) => choice.right > view.right).length);
    };
    const observer = new ResizeObserver(count);
    for (const element of [root, ...root.children]) observer.observe(element);
    root.addEventListener("scroll", count);
    return () => observer.disconnect();
  }, [box]);
  return { left, right };
}

interface ColumnMeaningProps {
  readonly table: ColumnsInDoubt;
  readonly column: number;
  readonly meaning?: string;
  readonly onChoose: (meaning: string) => void;
}

function ColumnMeaning({ table: { headings, rows, offered }, column, meaning, onChoose }: ColumnMeaningProps) {
  const samples = useId();
  const name = [`Column ${column + 1}`, headings[column]].filter(Boolean).join(": ");
  return (
    <td class={kindOf(meaning)}>
      <select
        aria-label={name}
        aria-describedby={samples}
        required
        value={meaning ?? ""}
        onChange={(event) => onChoose(event.currentTarget.value)}
      >
        {!meaning && <option value="">Choose…</option>}
        {offered.map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
      {/* A screen reader that tabs from one choice to the next never passes through the rows below. */}
      <span id={samples} hidden>
        {rows.flatMap((cells) => cells[column] || []).join(", ")}
      </span>
    </td>
  );
}

function FileRows({ table, meanings }: { table: ColumnsInDoubt; meanings: ColumnsInDoubt["meanings"] }) {
  const { headings, rows } = table;
  const cellOf = (text: string, column: number, isHeading: boolean) => {
    const Cell = isHeading && text ? "th" : "td";
    return (
      <Cell key={column} class={kindOf(meanings[column])} scope={Cell === "th" ? "col" : undefined}>
        <bdi>{text}</bdi>
      </Cell>
    );
  };
  return (
    <tbody>
      {headings.some(Boolean) && <tr>{headings.map((text, column) => cellOf(text, column, true))}</tr>}
      {rows.map((cells, row) => (
        <tr key={row}>{cells.map((text, column) => cellOf(text, column, false))}</tr>
      ))}
    </tbody>
  );
}

function kindOf(meaning: string | undefined): string | undefined {
  if (!meaning) return "unchosen";
  return meaning === "ignore" ? "ignored" : undefined;
}

function showFirstUnchosen(box: HTMLElement | null): void {
  const choice = box?.querySelector<HTMLElement>(".unchosen select");
  choice?.focus({ preventScroll: true });
  choice?.scrollIntoView({ block: "nearest", inline: "center" });
}
