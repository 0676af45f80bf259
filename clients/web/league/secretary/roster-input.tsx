// The field for a roster that is pasted or taken from a file, with a preview of how it was read. The code that
// reads rosters is fetched when first needed.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { ScoringName } from "../../../../domain/bowling/scoring.ts";
import type { NewMember } from "../../../client/index.ts";
import { ChoiceNeeded } from "../../../files/messages.ts";
import type { RosterSheet } from "../../../files/roster/file.ts";
import type { Roster } from "../../../files/roster/roster.ts";
import { counted } from "../../../words.ts";
import { ColumnsQuestion } from "../../shared/columns-question.tsx";
import { Failure, useAttempt } from "../../shared/controls/attempt.tsx";
import { Button } from "../../shared/controls/button.tsx";
import { Choice, Field } from "../../shared/controls/form.tsx";
import { useNetworkBack } from "../../shared/network.ts";
import { useLoaded } from "../../shared/on-demand.tsx";

const NO_READER = "Reading a roster needs the network. What you have typed is kept: try again when it is back.";
const EXAMPLE = "Pin Pals:\nAnn Lee 152\nBo Ray 138\n\nSubs:\nEd Poe 140";

export interface TypedRoster {
  readonly text: string;
  /** The secretary's answer to a question about the text's columns. Empty if there is none. */
  readonly columns: string;
}

interface RosterInputProps extends TypedRoster {
  readonly teamSize: number;
  readonly scoring?: ScoringName;
  readonly onChange: (typed: TypedRoster) => void;
}

/** Returns the roster for a form that is being submitted. */
export function rosterIn(typed: TypedRoster, teamSize: number, scoring?: ScoringName): Promise<Roster> {
  return readTyped(typed, teamSize, scoring).catch((failure) => {
    if (!(failure instanceof ChoiceNeeded)) throw failure;
    throw new Error("First choose what each of the roster's columns holds, and press Continue.");
  });
}

async function readTyped(
  { text, columns }: TypedRoster,
  teamSize: number,
  scoring?: ScoringName,
): Promise<Roster> {
  if (!text.trim()) return { teams: [], members: [], notes: [] };
  const { readRoster } = await import("../../../files/roster/roster.ts").catch(failToLoadReader);
  return readRoster(text, teamSize, columns, scoring);
}

export function RosterInput({ text, columns, teamSize, scoring, onChange }: RosterInputProps) {
  const [outages, setOutages] = useState(0);
  const { value: roster, failure } = useLoaded(
    () => readTyped({ text, columns }, teamSize, scoring),
    [text, columns, teamSize, scoring, outages],
  );
  useNetworkBack(failure?.message === NO_READER ? failure : undefined, () => setOutages(outages + 1));
  const question = failure instanceof ChoiceNeeded ? failure : undefined;
  const box = useKeptFocus();
  const replace = (text: string) => onChange({ text, columns: "" });
  // The answer about the columns outlasts a correction, but not the pasting of what may be another roster.
  const type = (typed: string, { inputType = "" }: InputEvent) =>
    typed && !inputType.startsWith("insertFrom") ? onChange({ text: typed, columns }) : replace(typed);
  return (
    <>
      <label class="field">
        <span>
          Paste the roster: rows from a spreadsheet, or each team's name above its bowlers and averages
        </span>
        <textarea
          ref={box}
          rows={7}
          wrap="off"
          spellcheck={false}
          placeholder={EXAMPLE}
          value={text}
          onInput={(event) => type(event.currentTarget.value, event)}
        />
      </label>
      <FileChoice replaces={text.trim() !== ""} teamSize={teamSize} onText={replace} />
      <output class={failure && !question ? "failure" : "understood"}>
        {!question && (failure?.message ?? (roster && summaryOf(roster)))}
      </output>
      {question?.table && (
        // The question is a form within the roster's form, which must not be submitted with it.
        <div onSubmit={(event) => event.stopPropagation()}>
          <ColumnsQuestion
            problem={question.problem}
            table={question.table}
            onAnswer={(columns) => onChange({ text, columns })}
          />
        </div>
      )}
      {columns && !question && <Button onPress={() => replace(text)}>Choose the columns again</Button>}
      {roster && !failure && <Preview roster={roster} teamSize={teamSize} />}
    </>
  );
}

// The question takes the focus when it appears, which must not interrupt somebody who is typing the roster.
function useKeptFocus() {
  const box = useRef<HTMLTextAreaElement>(null);
  const hadFocus = document.activeElement === box.current;
  useLayoutEffect(() => {
    if (hadFocus) box.current?.focus();
  });
  return box;
}

interface FileChoiceProps {
  readonly replaces: boolean;
  readonly teamSize: number;
  readonly onText: (text: string) => void;
}

function FileChoice({ replaces, teamSize, onText }: FileChoiceProps) {
  const { failure, run } = useAttempt();
  const [sheets, setSheets] = useState<readonly RosterSheet[]>([]);
  const open = async (input: HTMLInputElement) => {
    const file = input.files?.[0];
    // Without this, choosing the same file again after correcting it would fire no change event.
    input.value = "";
    if (!file) return;
    setSheets([]);
    const { readRosterSheets } = await import("../../../files/roster/file.ts").catch(failToLoadReader);
    const found = await readRosterSheets(file, teamSize);
    setSheets(found);
    onText(found[0]?.text ?? "");
  };
  return (
    <>
      <div class="file-choice">
        <Field
          label={replaces ? "Replace it with a file" : "Or choose a file: .xlsx or CSV"}
          type="file"
          onChange={({ currentTarget }) => run(() => open(currentTarget))}
        />
      </div>
      <Failure of={failure} />
      {sheets.length > 1 && (
        <Choice
          label="Which sheet has the roster?"
          name="sheet"
          options={sheets.map(({ name }, at) => [at, name])}
          onChoose={(at) => onText(sheets[Number(at)]?.text ?? "")}
        />
      )}
    </>
  );
}

function Preview({ roster: { teams, members, notes }, teamSize }: { roster: Roster; teamSize: number }) {
  const on = (number?: number) => members.filter(({ team }) => team === number);
  return (
    <>
      {notes.map((note) => (
        <p key={note} class="quiet">
          {note}
        </p>
      ))}
      <ul class="roster-preview">
        {teams.map(({ name }, at) => (
          <PreviewedTeam key={name} name={name} bowlers={on(at + 1)} places={teamSize} />
        ))}
        {on().length > 0 && <PreviewedTeam name="Substitutes" bowlers={on()} />}
      </ul>
    </>
  );
}

function PreviewedTeam({ name, bowlers, places }: { name: string; bowlers: NewMember[]; places?: number }) {
  return (
    <li>
      <b>{name}</b>
      {places && bowlers.length !== places && (
        <small class="odd-size">
          {counted(bowlers.length, "bowler")} for {counted(places, "place")}
        </small>
      )}
      {bowlers.map((bowler) => (
        <p key={bowler.name} class="spread">
          <bdi>{bowler.name}</bdi>
          <span class="quiet">{bowler.enteringAverage ?? "new"}</span>
        </p>
      ))}
    </li>
  );
}

function summaryOf({ teams, members }: Roster): string {
  const substitutes = members.filter(({ team }) => !team).length;
  if (teams.length + members.length === 0) return "";
  const bowlers = counted(members.length - substitutes, "bowler");
  return `Read as ${counted(teams.length, "team")}, ${bowlers} and ${counted(substitutes, "substitute")}.`;
}

function failToLoadReader(): never {
  throw new Error(NO_READER);
}
