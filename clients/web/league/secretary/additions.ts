// Keeps a form from adding a team or a member twice, by a lost reply or under a name that the league has already.

import { useState } from "preact/hooks";
import { nameKey } from "../../../files/names.ts";
import { isUnanswered } from "../../shared/controls/attempt.tsx";

interface Numbered {
  readonly number: number;
  readonly name: string;
}

interface Addition {
  /** Returns the one of `everyone` that an unanswered request from this form did add. */
  readonly ownIn: <Added extends Numbered>(everyone: readonly Added[]) => Added | undefined;
  /** Passes on the request that adds `name`, and remembers the name if no answer comes. */
  readonly sending: <Answer>(name: string, request: Promise<Answer>) => Promise<Answer>;
}

/**
 * Needs the teams or members as the form opens. Suppose that the form added "Edd", the reply was lost, and the user
 * corrected the name to "Ed". `ownIn` then finds Edd, so that the form renames him and adds nobody more.
 */
export function useAddition(atOpening: readonly Numbered[]): Addition {
  const [earlier] = useState(() => new Set(atOpening.map(({ number }) => number)));
  const [unanswered] = useState(() => new Set<string>());
  return {
    ownIn: (everyone) =>
      everyone.find(({ number, name }) => !earlier.has(number) && unanswered.has(nameKey(name))),
    sending: (name, request) =>
      request.catch((failure: unknown) => {
        if (isUnanswered(failure)) unanswered.add(nameKey(name));
        throw failure;
      }),
  };
}

/** Returns the one who has that name, other than number `except`. */
export function findByName<Named extends Numbered>(
  among: readonly Named[],
  name = "",
  except?: number,
): Named | undefined {
  return among.find((each) => each.number !== except && nameKey(each.name) === nameKey(name));
}
