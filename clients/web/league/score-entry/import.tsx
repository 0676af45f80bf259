// Imports totals from a spreadsheet. The file is read on this device, and nothing is saved until the user
// accepts the preview.

import { useState } from "preact/hooks";
import type { Scores, TeamScores } from "../../../../domain/league/scores.ts";
import type { TeamTotals } from "../../../files/league-scores/scores.ts";
import { ChoiceNeeded, type Choices } from "../../../files/messages.ts";
import { counted } from "../../../words.ts";
import { ColumnsQuestion } from "../../shared/columns-question.tsx";
import { Failure, useAttempt } from "../../shared/controls/attempt.tsx";
import { Button } from "../../shared/controls/button.tsx";
import { Field } from "../../shared/controls/form.tsx";
import { type Device, useDevice } from "../../shared/device.ts";
import { teamName } from "../names.ts";
import { looksSame } from "./card.ts";
import { withImported } from "./imported-lines.ts";
import { Scorebook } from "./scorebook.ts";
import { cardInWords, cardOf, saveTeams, type WeekEntry } from "./week-entry.ts";

/** One team's night as the import would leave it. */
interface Proposal {
  readonly entry: WeekEntry;
  readonly team: number;
  readonly scores: Scores;
  /** The scores on the card when the preview was made, including unsaved ones. */
  readonly replaced?: Scores;
  /**
   * The scores on the server when the preview was made. If somebody saves different scores before the preview
   * is accepted, the import does not overwrite them, and the grid asks which are right.
   */
  readonly onServer?: TeamScores;
}

/** A file or pasted text, with the user's answers about it so far. */
interface Source {
  readonly file: Blob;
  readonly choices: Choices;
}

interface Preview {
  readonly proposals: readonly Proposal[];
  readonly notes: readonly string[];
}

export function ScoresImport({ entry }: { entry: WeekEntry }) {
  const device = useDevice();
  const { busy, failure, run } = useAttempt();
  const [source, setSource] = useState<Source>();
  const [pasted, setPasted] = useState("");
  const [preview, setPreview] = useState<Preview>();
  const read = (file?: Blob, choices: Choices = {}) => {
    setSource(file && { file, choices });
    if (file) run(async () => setPreview(await previewOf(device, entry, { file, choices })));
  };
  const choose = (input: HTMLInputElement) => {
    read(input.files?.[0]);
    // Without this, choosing the same file again after correcting it would fire no change event.
    input.value = "";
  };
  if (preview) return <Proposals preview={preview} onBack={() => setPreview(undefined)} />;
  if (source && failure instanceof ChoiceNeeded) {
    const answer = (choice: Choices) => read(source.file, { ...source.choices, ...choice });
    return <Question question={failure} onAnswer={answer} onBack={() => setSource(undefined)} />;
  }
  return (
    <div class="stack scores-import">
      <p class="quiet">
        A row for each bowler, under headings such as Name, Game 1 and Game 2, or a row for each game, under
        Name, Game and Score. Team, Week and Date are optional. Write B for a blind and V for a vacancy.
      </p>
      <label class="field">
        <span>Paste from a spreadsheet</span>
        <textarea rows={6} autofocus value={pasted} onInput={(event) => setPasted(event.currentTarget.value)} />
      </label>
      <Button kind="button strong" off={busy || !pasted.trim()} onPress={() => read(new Blob([pasted]))}>
        Preview
      </Button>
      <div class="file-choice">
        <Field
          label="Or choose a CSV or .xlsx file"
          type="file"
          onChange={(event) => choose(event.currentTarget)}
        />
      </div>
      {busy && <p role="status">Reading…</p>}
      {source && <Failure of={failure} />}
    </div>
  );
}

interface QuestionProps {
  readonly question: ChoiceNeeded;
  readonly onAnswer: (choice: Choices) => void;
  readonly onBack: () => void;
}

function Question({ question: { problem, table, options }, onAnswer, onBack }: QuestionProps) {
  return (
    <div class="stack scores-import">
      {table ? (
        <ColumnsQuestion problem={problem} table={table} onAnswer={(columns) => onAnswer({ columns })} />
      ) : (
        <div class="buttons">
          <p>{problem}</p>
          {options.map((sheet) => (
            <Button key={sheet} onPress={() => onAnswer({ sheet })}>
              {sheet}
            </Button>
          ))}
        </div>
      )}
      <Button onPress={onBack}>Back</Button>
    </div>
  );
}

function Proposals({ preview: { proposals, notes }, onBack }: { preview: Preview; onBack: () => void }) {
  const { busy, run } = useAttempt();
  const [unsaved, setUnsaved] = useState<readonly Proposal[]>();
  const title = ({ entry, team }: Proposal) =>
    `Week ${entry.book.week.number}: ${teamName(entry.league, team)}`;
  if (unsaved)
    return (
      <div class="stack" role="status">
        <p>{counted(proposals.length - unsaved.length, "team")} saved.</p>
        {unsaved.map((proposal) => (
          <p key={title(proposal)} class="banner">
            {title(proposal)} is in that week's grid, and not saved yet.
          </p>
        ))}
      </div>
    );
  return (
    <div class="stack scores-import">
      {notes.map((note) => (
        <p key={note} class="gap-note">
          {note}
        </p>
      ))}
      {proposals.map((proposal) => (
        <ProposedCard key={title(proposal)} title={title(proposal)} proposal={proposal} />
      ))}
      {proposals.length === 0 && <p>The league has all of these scores already.</p>}
      <Button
        kind="button primary"
        off={busy || proposals.length === 0}
        onPress={() => run(async () => setUnsaved(await accept(proposals)))}
      >
        {busy ? "Saving…" : `Save ${counted(proposals.length, "team")}`}
      </Button>
      <Button off={busy} onPress={onBack}>
        Back
      </Button>
    </div>
  );
}

function ProposedCard({ title, proposal }: { title: string; proposal: Proposal }) {
  const card = cardOf(proposal.entry, proposal.team);
  const before = proposal.replaced || card.bowled ? cardInWords(card, proposal.replaced) : [];
  return (
    <div>
      <h3>{title}</h3>
      <ul>
        {cardInWords(card, proposal.scores).map((line, place) => (
          <li key={place}>
            {line}
            {before[place] && before[place] !== line && (
              <small class="quiet"> in place of {before[place]}</small>
            )}
          </li>
        ))}
      </ul>
    </div>
  );
}

async function previewOf(device: Device, entry: WeekEntry, { file, choices }: Source): Promise<Preview> {
  const { league, ticket, book } = entry;
  const { readLeagueScores } = await import("../../../files/league-scores/scores.ts");
  const { teams, notes } = await readLeagueScores(file, league, book.week.number, choices);
  const entries = new Map([[book.week.number, entry]]);
  for (const week of new Set(teams.map((totals) => totals.week)))
    if (!entries.has(week)) {
      const other = new Scorebook(device, ticket, await device.client.leagues.getWeek(league.id, week));
      entries.set(week, { league, ticket, book: other });
    }
  return { notes, proposals: teams.flatMap((totals) => proposalOf(entries.get(totals.week) ?? entry, totals)) };
}

function proposalOf(entry: WeekEntry, totals: TeamTotals): Proposal[] {
  const { team } = totals;
  const card = cardOf(entry, team);
  const scores = withImported(card, totals);
  const isKnown = looksSame(card, scores) && entry.book.stateOf(team) === "saved";
  return isKnown ? [] : [{ entry, team, scores, replaced: card.entered, onServer: entry.book.sideOf(team) }];
}

/**
 * Saves the proposals, and returns those that could not be saved. The weeks are saved in order, because a
 * position round's pairings are fixed by its first score and depend on the weeks before.
 */
async function accept(proposals: readonly Proposal[]): Promise<Proposal[]> {
  for (const { entry, team, scores, onServer: seen } of proposals) entry.book.type(team, scores, seen);
  for (const entry of new Set(proposals.map((proposal) => proposal.entry)))
    await saveTeams(
      entry,
      proposals.flatMap((proposal) => (proposal.entry === entry ? proposal.team : [])),
    );
  return proposals.filter(({ entry, team }) => entry.book.stateOf(team) !== "saved");
}
