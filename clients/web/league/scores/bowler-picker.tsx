// Finds who bowls a line, among the league's members or as a new substitute.

import { useEffect, useState } from "preact/hooks";
import { PERFECT_GAME } from "../../../../domain/bowling/total-only.ts";
import type { League, Member } from "../../../client/index.ts";
import { Button } from "../../shared/controls/button.tsx";
import { Field, Form, numberIn, type Submission } from "../../shared/controls/form.tsx";
import { useDevice } from "../../shared/device.ts";
import { isFoundBy, isSameName } from "../../shared/search.ts";
import { withBowler } from "./card.ts";
import { type Entry, edit, type TeamSpot, teamName } from "./entry.ts";

const MOST_SHOWN = 8;

interface PickerProps {
  readonly entry: Entry;
  readonly spot: TeamSpot;
  readonly onLeague: (league: League) => void;
  readonly onDone: () => void;
}

export function BowlerPicker({ entry, spot, onLeague, onDone }: PickerProps) {
  const { league, ticket } = entry;
  const { leagues } = useDevice().client;
  const [typed, setTyped] = useState("");
  const [isNew, setNew] = useState(false);
  // Somebody else may have added the same substitute a minute ago. With no signal, the roster at hand will do.
  useEffect(() => void leagues.get(league.id).then(onLeague, () => {}), []);
  const name = typed.trim();
  const found = isNew ? [] : candidates(league, spot.team, name);
  const namesakes = found.filter((member) => isSameName(member.name, name));
  const [only, another] = namesakes.length > 0 ? namesakes : found;
  const meant = name && !another ? only : undefined;
  const isAdding = name !== "" && found.length === 0;
  const putIn = (member: number) => {
    edit(entry, spot.team, (card) => withBowler(card, spot, member));
    onDone();
  };
  const submit = async (fields: FormData, { keyed }: Submission) => {
    if (meant) return putIn(meant.number);
    if (!isAdding) throw new Error(name ? "Several fit. Choose one, or type more." : "Type or choose a name.");
    const substitute = { name, enteringAverage: numberIn(fields, "average") };
    const grown = await leagues.addMember(ticket, substitute, keyed(substitute));
    onLeague(grown);
    putIn(grown.members.findLastIndex((member) => member.name === name) + 1);
  };
  return (
    <Form
      action={isAdding ? "Add as a new substitute" : `Put in ${meant?.name ?? ""}`.trim()}
      onSubmit={submit}
    >
      <Field label="Name" autofocus value={typed} onInput={(event) => setTyped(event.currentTarget.value)} />
      <Candidates league={league} found={found} onPick={putIn} />
      {isAdding && (
        <Field label="Entering average, if known" name="average" type="number" min={0} max={PERFECT_GAME} />
      )}
      {name && !isAdding && namesakes.length === 0 && (
        <Button onPress={() => setNew(true)}>Somebody new</Button>
      )}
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

// Substitutes come first, then the team's own.
function candidates({ members }: League, team: number, typed: string): Member[] {
  const rank = (member: Member): number => (member.team === undefined ? 0 : member.team === team ? 1 : 2);
  return members.filter(({ name }) => isFoundBy(typed, name)).sort((one, other) => rank(one) - rank(other));
}
