// Offers the regulars whose names fit what has been typed.

import type { ComponentChildren } from "preact";
import type { Bowler } from "../../client/index.ts";
import { Button } from "../shared/controls/button.tsx";
import { isFoundBy } from "../shared/search.ts";

const SHOWN = 8;

interface SuggestionsProps {
  readonly regulars: readonly Bowler[];
  readonly typed: string;
  /** Goes before the name in each button's label. */
  readonly verb: string;
  readonly onPick: (regular: Bowler) => void;
  /** Another button, for a name that is no regular's. */
  readonly children?: ComponentChildren;
}

export function Suggestions({ regulars, typed, verb, onPick, children }: SuggestionsProps) {
  const found = regulars.filter(({ name }) => isFoundBy(typed, name));
  return (
    <div class="buttons">
      {found.slice(0, SHOWN).map((regular) => (
        <Button key={regular.id} label={`${verb} ${regular.name}`} onPress={() => onPick(regular)}>
          {regular.name}
        </Button>
      ))}
      {found.length > SHOWN && <span class="quiet">and {found.length - SHOWN} more</span>}
      {children}
    </div>
  );
}
