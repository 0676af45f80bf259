// Imports totals from a spreadsheet. The file is read on this device, and nothing is saved until the user
// accepts the preview.

import { useState } from "preact/hooks";
import type { Scores } from "../../../../domain/league/scores.ts";
import type { TeamTotals } from "../../../files/league-scores/scores.ts";
import { ChoiceNeeded, type Choices } from "../../../files/messages.ts";
import { counted } from "../../../words.ts";
import { useCache } from "../../shared/cache.tsx";
import { ColumnsQuestion } from "../../shared/columns-question.tsx";
import { Failure, useAttempt } from "../../shared/controls/attempt.tsx";
import { Button } from "../../shared/controls/button.tsx";
import { Field } from "../../shared/controls/form.tsx";
import { type Device, useDevice } from "../../shared/device.ts";
import { teamName } from "../names.ts";
import { looksSame } from "./card.ts";
import { withImported } from "./imported-lines.ts";
import { seasonScoresQuery } from "./season-scores.ts";
import { cardInWords, entryForWeek, saveTeams, type WeekEntry } from "./week-entry.ts";

/** One team's night as the import would leave it. */
interface Proposal {
  readonly entry: WeekEntry;
  readonly team: number;
  readonly scores: Scores;
  /** The scores on the card when the preview was made, including unsaved ones. */
  readonly replaced?: Scores;
  /**
   * What the scorebook knew of the server's scores when the preview was made. Whatever somebody else saves before
   * the preview is accepted is merged with the import.
   */
  readonly known: readonly Scores[];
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
  const cache = useCache();
  // Scores for other weeks move this week's averages.
  const onSaved = () => {
    if (preview?.proposals.some((each) => each.entry.book !== entry.book))
      cache.refresh(seasonScoresQuery(entry.league.id).key);
  };
  const read = (file?: Blob, choices: Choices = {}) => {
    setSource(file && { file, choices });
    if (file) run(async () => setPreview(await previewOf(device, entry, { file, choices })));
  };
  const choose = (input: HTMLInputElement) => {
    read(input.files?.[0]);
    // Without this, choosing the same file again after correcting it would fire no change event.
    input.value = "";
  };
  if (preview) return <Proposals preview={preview} onSaved={onSaved} onBack={() => setPreview(undefined)} />;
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

interface ProposalsProps {
  readonly preview: Preview;
  readonly onSaved: () => void;
  readonly onBack: () => void;
}

function Proposals({ preview: { proposals, notes }, onSaved, onBack }: ProposalsProps) {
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
        onPress={() => run(() => accept(proposals).then(setUnsaved).then(onSaved))}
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
  const card = proposal.entry.book.cardOf(proposal.team);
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
  const { league, book } = entry;
  const { readLeagueScores } = await import("../../../files/league-scores/scores.ts");
  const { teams, notes } = await readLeagueScores(file, league, book.week.number, choices);
  const entries = new Map<number, WeekEntry>();
  for (const week of new Set(teams.map((totals) => totals.week)))
    entries.set(week, await entryForWeek(device, entry, week));
  return { notes, proposals: teams.flatMap((totals) => proposalOf(entries.get(totals.week) ?? entry, totals)) };
}

function proposalOf(entry: WeekEntry, totals: TeamTotals): Proposal[] {
  const { team } = totals;
  const card = entry.book.cardOf(team);
  const scores = withImported(card, totals);
  const isKnown = looksSame(card, scores) && entry.book.stateOf(team) === "saved";
  return isKnown ? [] : [{ entry, team, scores, replaced: card.entered, known: entry.book.knownOf(team) }];
}

/**
 * Saves the proposals, and returns those that could not be saved. The weeks are saved in order, because a
 * position round's pairings are fixed by its first score and depend on the weeks before.
 */
async function accept(proposals: readonly Proposal[]): Promise<Proposal[]> {
  for (const { entry, team, scores, known } of proposals) entry.book.type(team, scores, known);
  for (const entry of new Set(proposals.map((proposal) => proposal.entry)))
    await saveTeams(
      entry,
      proposals.flatMap((proposal) => (proposal.entry === entry ? proposal.team : [])),
    );
  return proposals.filter(({ entry, team }) => entry.book.stateOf(team) !== "saved");
}
