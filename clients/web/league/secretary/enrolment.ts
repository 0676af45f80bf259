// Adds teams and bowlers to a league, each of them once, however often an answer is lost.

import { useState } from "preact/hooks";
import type { League } from "../../../client/index.ts";
import { personNamed } from "../../../files/person.ts";
import type { Roster } from "../../../files/roster.ts";
import type { Submission } from "../../shared/controls/form.tsx";
import { type Office, useOffice } from "./office.ts";

interface Numbered {
  readonly number: number;
  readonly name: string;
}

export function namesake<Named extends { readonly name: string }>(
  among: readonly Named[],
  name = "",
): Named | undefined {
  return among.find((each) => personNamed(each.name) === personNamed(name));
}

/** Whoever is there already stays as they are, so it can be run again after a failure. */
export async function enrol(
  office: Office,
  { teams, members }: Roster,
  keyed: Submission["keyed"],
): Promise<void> {
  const { client, ticket, onLeague } = office;
  let league = await office.reread();
  const show = (changed: League) => {
    league = changed;
    onLeague(changed);
  };
  for (const team of teams)
    if (!namesake(league.teams, team.name)) show(await client.leagues.addTeam(ticket, team, keyed({ team })));
  for (const listed of members) {
    const team = listed.team && namesake(league.teams, teams[listed.team - 1]?.name)?.number;
    const member = { ...listed, team };
    if (!namesake(league.members, member.name))
      show(await client.leagues.addMember(ticket, member, keyed({ member })));
  }
}

/**
 * Nobody can be removed, so a form must not add a second of one name. The function that this gives takes the name that
 * is about to be sent, and gives the number to change, or nothing to add. After a lost reply, the form changes what it
 * added then, even if the name has been corrected since.
 */
export function useNumberFor(
  list: "teams" | "members",
  editing?: Numbered,
): (name: string) => Promise<number | undefined> {
  const { reread } = useOffice();
  const [sent] = useState(() => new Set<string>());
  return async (name) => {
    const everyone: readonly Numbered[] = (await reread())[list];
    const own = editing ?? everyone.find((each) => sent.has(each.name));
    const twin = namesake(
      everyone.filter(({ number }) => number !== own?.number),
      name,
    );
    if (twin && name !== editing?.name)
      throw new Error(`The league already has ${twin.name}. Use a name that tells them apart.`);
    sent.add(name);
    return own?.number;
  };
}
