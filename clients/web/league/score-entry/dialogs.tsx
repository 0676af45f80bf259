// The grid's dialogs: who bowls a line, and the secretary's overrides for a line or a team. Like a typed total,
// each change goes on the team's card and is saved with it.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { scoringOf } from "../../../../domain/bowling/scoring.ts";
import { membersIn } from "../../../../domain/league/past.ts";
import { gamesIn, LOWEST_HANDICAP } from "../../../../domain/league/scores.ts";
import type { League, Member } from "../../../client/index.ts";
import { isSimilarName } from "../../../files/similar-names.ts";
import { useQuery } from "../../shared/cache.tsx";
import { Button } from "../../shared/controls/button.tsx";
import { Dialog } from "../../shared/controls/dialog.tsx";
import { Field, Form, numberIn, type Submission } from "../../shared/controls/form.tsx";
import { leagueQuery } from "../../shared/queries.ts";
import { isFoundBy } from "../../shared/search.ts";
import { teamName } from "../names.ts";
import { BowledOnForm } from "./bowled-on.tsx";
import { isSameScores, linesOf, NO_SCORES, withBowler, withOverrides } from "./card.ts";
import { focusBoxAt } from "./keys.tsx";
import { EnteringAverageField, useNewSubstitute } from "./new-substitute.tsx";
import { FramesButton } from "./score-box.tsx";
import { bowlerName, editCard, type GridPosition, type OpenDialog, type WeekEntry } from "./week-entry.ts";

const MOST_SHOWN = 8;

/**
 * Returns the open dialog, and the function that opens or closes one. When a dialog about a line or its bowler
 * closes, the cursor goes to the box at that dialog's position.
 */
export function useOpenDialog(): [OpenDialog | undefined, (dialog?: OpenDialog) => void] {
  const [dialog, openDialog] = useState<OpenDialog>();
  const last = useRef<OpenDialog>(undefined);
  useLayoutEffect(() => {
    if (!dialog && last.current && ["bowler", "line"].includes(last.current.about)) focusBoxAt(last.current);
    last.current = dialog;
  }, [dialog]);
  return [dialog, openDialog];
}

interface GridDialogProps {
  readonly entry: WeekEntry;
  readonly dialog: OpenDialog;
  readonly onDone: () => void;
}

export function GridDialog({ entry, dialog, onDone }: GridDialogProps) {
  const { about, team, place, game } = dialog;
  const { member } = linesOf(entry.book.cardOf(team))[place] ?? {};
  const whose = member ? `for ${bowlerName(entry.league, member)}` : "in the vacant place";
  const titles = {
    bowler: `Who bowls ${whose}${game > 0 ? ` from game ${game + 1}` : ""}?`,
    line: bowlerName(entry.league, member),
    team: teamName(entry.league, team),
    "team-day": "Bowled on another day",
    "match-day": "Bowled on another day",
  };
  return (
    <Dialog title={titles[about]} onClose={onDone}>
      {about === "bowler" && <BowlerPicker entry={entry} position={dialog} onDone={onDone} />}
      {about === "line" && <LineOverrides entry={entry} position={dialog} onDone={onDone} />}
      {about === "team" && <TeamOverrides entry={entry} position={dialog} onDone={onDone} />}
      {about.endsWith("day") && (
        <BowledOnForm entry={entry} team={team} isForMatch={about === "match-day"} onDone={onDone} />
      )}
    </Dialog>
  );
}

interface PickerProps {
  readonly entry: WeekEntry;
  readonly position: GridPosition;
  readonly onDone: () => void;
}

function BowlerPicker({ entry, position, onDone }: PickerProps) {
  const { league, ticket } = entry;
  const week = entry.book.week.number;
  const [typed, setTyped] = useState("");
  const [isNew, setNew] = useState(false);
  // Reads the roster again, because somebody else may have added the same substitute a minute ago. If the read
  // fails, the roster at hand will do.
  useQuery(leagueQuery(league.id));
  const name = typed.trim();
  const found = isNew ? [] : candidates(membersIn(league, week), position.team, name);
  const namesakes = found.filter((member) => isSimilarName(member.name, name));
  const [only, another] = namesakes.length > 0 ? namesakes : found;
  const meant = name && !another ? only : undefined;
  const isAdding = name !== "" && found.length === 0;
  const putIn = (member: number) => {
    editCard(entry, position.team, (card) => withBowler(card, position, member));
    onDone();
  };
  const { add, question } = useNewSubstitute({ league, ticket, week, onChosen: putIn });
  const submit = async (fields: FormData, submission: Submission) => {
    if (meant) return putIn(meant.number);
    if (!isAdding) throw new Error(name ? "Several fit. Choose one, or type more." : "Type or choose a name.");
    await add({ name, enteringAverage: numberIn(fields, "average") }, submission);
  };
  if (question) return <>{question}</>;
  return (
    <Form
      action={isAdding ? "Add as a new substitute" : `Put in ${meant?.name ?? ""}`.trim()}
      onSubmit={submit}
    >
      <Field label="Name" autofocus value={typed} onInput={(event) => setTyped(event.currentTarget.value)} />
      <Candidates league={league} found={found} onPick={putIn} />
      {isAdding && <EnteringAverageField league={entry.league} />}
      {name && !isAdding && <Button onPress={() => setNew(true)}>Somebody new</Button>}
    </Form>
  );
}

interface CandidatesProps {
  readonly league: League;
  readonly found: readonly Member[];
  readonly onPick: (member: number) => void;
}

function Candidates({ league, found, onPick }: CandidatesProps) {
  return (
    <ul class="rows candidates">
      {found.slice(0, MOST_SHOWN).map(({ number, name, team }) => (
        <li key={number}>
          <Button kind="candidate" onPress={() => onPick(number)}>
            {name} <small class="quiet">{team ? teamName(league, team) : "Substitute"}</small>
          </Button>
        </li>
      ))}
      {found.length > MOST_SHOWN && <li class="quiet">Type a name to find the others.</li>}
    </ul>
  );
}

// Returns the members whose names match: substitutes first, then the team's own, then those of other teams.
function candidates(members: readonly Member[], team: number, typed: string): Member[] {
  const rank = (member: Member): number => (member.team === undefined ? 0 : member.team === team ? 1 : 2);
  return members.filter(({ name }) => isFoundBy(typed, name)).sort((one, other) => rank(one) - rank(other));
}

interface OverridesProps {
  readonly entry: WeekEntry;
  readonly position: GridPosition;
  readonly onDone: () => void;
}

function LineOverrides({ entry, position, onDone }: OverridesProps) {
  const { team, place } = position;
  const { average, handicap, boxes = [] } = linesOf(entry.book.cardOf(team))[place] ?? {};
  const apply = (fields: FormData) => {
    const overrides = { average: numberIn(fields, "average"), handicap: numberIn(fields, "handicap") };
    const counted = boxes.map((_, game) => !fields.has(`out-${game}`));
    editCard(entry, team, (card) => withOverrides(card, place, overrides, counted));
    onDone();
  };
  const figure = {
    type: "number",
    max: scoringOf(entry.league.rules).perfectGame,
    placeholder: "By the rules",
  } as const;
  return (
    <Form action="Apply" onSubmit={apply}>
      <div class="fields">
        <Field label="Average this week" name="average" autofocus min={0} defaultValue={average} {...figure} />
        <Field
          label="Handicap this week"
          name="handicap"
          min={LOWEST_HANDICAP}
          defaultValue={handicap}
          {...figure}
        />
      </div>
      {boxes.map(({ standing: { total, counted } }, game) =>
        total === undefined ? null : (
          <div key={game} class="spread">
            <Field
              label={`Keep game ${game + 1} (${total}) out of the average`}
              name={`out-${game}`}
              type="checkbox"
              defaultChecked={counted === false}
            />
            <FramesButton entry={entry} position={{ ...position, game }} text="Frames" />
          </div>
        ),
      )}
    </Form>
  );
}

function TeamOverrides({ entry, position: { team }, onDone }: OverridesProps) {
  const { entered, bowled } = entry.book.cardOf(team);
  const apply = (fields: FormData) => {
    editCard(entry, team, (card) => ({ ...(card.entered ?? NO_SCORES), points: numberIn(fields, "points") }));
    onDone();
  };
  // The day goes with the scores. It stays only if scores from the lanes do, as those were bowled on that day.
  const hasLaneScores = gamesIn(bowled) > 0;
  const cleared = { ...NO_SCORES, bowledOn: hasLaneScores ? entered?.bowledOn : undefined };
  const clear = () => {
    editCard(entry, team, () => cleared);
    onDone();
  };
  const discard = () => {
    entry.book.discard(team);
    onDone();
  };
  return (
    <>
      <Form action="Apply" kind="inline" onSubmit={apply}>
        <Field
          label="Overrule the points won"
          name="points"
          type="number"
          min={0}
          max={10_000}
          step={0.01}
          placeholder="By the rules"
          defaultValue={entered?.points}
        />
      </Form>
      <p class="quiet">The other team's points stay as they are, unless you overrule them too.</p>
      <div class="buttons">
        <Button kind="button danger" off={isSameScores(entered, cleared)} onPress={clear}>
          {hasLaneScores ? "Clear all but the lanes' scores" : "Clear the scores"}
        </Button>
        {["typed", "disputed"].includes(entry.book.stateOf(team)) && (
          <Button kind="button danger" onPress={discard}>
            Go back to what is saved
          </Button>
        )}
      </div>
    </>
  );
}
