// Shows and edits a match's lineups: who has each place, who is a blind (absent, and scored from their
// average), and in what order the members bowl.

import { useLayoutEffect, useState } from "preact/hooks";
import { PERFECT_GAME } from "../../../../domain/bowling/total-only.ts";
import type { Lineup, LineupPlace } from "../../../../domain/league/fixture.ts";
import { rosterLineup } from "../../../../domain/league/lineups.ts";
import type { League, Match, Member } from "../../../client/index.ts";
import { useCache } from "../../shared/cache.tsx";
import { Failure, useAttempt } from "../../shared/controls/attempt.tsx";
import { Button } from "../../shared/controls/button.tsx";
import { Dialog } from "../../shared/controls/dialog.tsx";
import { enterMovesOn, Field, Form, numberIn, type Submission, textIn } from "../../shared/controls/form.tsx";
import { useDevice } from "../../shared/device.ts";
import { leagueQuery } from "../../shared/queries.ts";
import { memberName, teamName } from "../names.ts";
import { findMatch, type LeagueNight, teamsThatBowledAhead, withUnsaved } from "./night.ts";

const NEW_SUBSTITUTE = "new";

interface LineupsProps {
  readonly night: LeagueNight;
  readonly match: Match;
  /** The lineups as the server has them, without this tab's changes. */
  readonly lineups: readonly Lineup[];
  /** The number of the first game that the lineups apply to, which is the first that has no ball yet. */
  readonly game: number;
}

export function MatchLineups(props: LineupsProps) {
  const { night, match, lineups, game } = props;
  const { league, unsaved } = night;
  const [opened, setOpened] = useState(false);
  // Drops an unsaved lineup as soon as the server has the same one. This also covers a save or a start whose
  // reply was lost.
  useLayoutEffect(() => {
    for (const { team, lines } of lineups) {
      const edited = unsaved.edited[team];
      if (edited && isSameLineup(edited, lines)) unsaved.edit(team);
    }
  });
  const editing = opened || lineups.some(({ team }) => unsaved.edited[team]);
  const teams = withUnsaved(lineups, unsaved).map(({ team, lines }) => (
    <div key={team} class="stack">
      <h3>{teamName(league, team)}</h3>
      {editing && <LineupEditor night={night} team={team} lines={lines} />}
      {!editing && lines.length === 0 && (
        <p class="quiet">
          {teamsThatBowledAhead(league, match).includes(team) ? "Has its scores" : "Not bowling tonight"}
        </p>
      )}
      {!editing && lines.length > 0 && (
        <ol class="lineup">
          {lines.map((place, index) => (
            <li key={index}>{placeInWords(league, team, place)}</li>
          ))}
        </ol>
      )}
    </div>
  ));
  return (
    <>
      {match.gameId && <p class="quiet">Lineups from game {game}</p>}
      <div class={editing ? "lineups editing" : "lineups"}>{teams}</div>
      {editing ? (
        <SaveButtons {...props} onDone={() => setOpened(false)} />
      ) : (
        <Button onPress={() => setOpened(true)}>Change lineups</Button>
      )}
    </>
  );
}

function SaveButtons({ night, match, lineups, game, onDone }: LineupsProps & { onDone: () => void }) {
  const { client } = useDevice();
  const { ticket, week, read, unsaved } = night;
  const { busy, failure, run } = useAttempt();
  const changed = withUnsaved(lineups, unsaved).filter(({ team }) => unsaved.edited[team]);
  const close = () => {
    for (const { team } of lineups) unsaved.edit(team);
    onDone();
  };
  // Setting the same lineups twice has the effect of setting them once, so a retry need not repeat an
  // idempotency key.
  const save = async () => {
    if (!read.answer || changed.length === 0) return onDone();
    const place = { week, match: findMatch(read.answer, match).number };
    await client.leagues.setLineups(ticket, place, changed).finally(read.refresh);
    close();
  };
  return (
    <>
      {match.gameId && changed.length > 0 && (
        <p class="banner">The match goes on without these changes until they are saved.</p>
      )}
      <Failure of={failure} />
      <div class="buttons">
        <Button kind={match.gameId ? "button strong" : "button"} off={busy} onPress={() => run(save)}>
          {match.gameId ? `Save for game ${game}` : "Save for the start"}
        </Button>
        <Button off={busy} onPress={close}>
          Drop changes
        </Button>
      </div>
    </>
  );
}

function LineupEditor({
  night,
  team,
  lines,
}: {
  night: LeagueNight;
  team: number;
  lines: readonly LineupPlace[];
}) {
  const { league, unsaved } = night;
  const [filling, setFilling] = useState<number>();
  const edit = (changed: readonly LineupPlace[]) => unsaved.edit(team, changed);
  const choose = (place: number, value: string) =>
    value === NEW_SUBSTITUTE ? setFilling(place) : edit(withMember(lines, place, Number(value) || undefined));
  const rows = lines.map(({ member, blind = false }, place) => {
    const name = `${teamName(league, team)}, line ${place + 1}`;
    return (
      <li key={place}>
        <select
          aria-label={name}
          value={member ?? ""}
          onChange={(event) => choose(place, event.currentTarget.value)}
        >
          {bowlerOptions(league, team)}
        </select>
        <Button
          label={`${name}: blind`}
          pressed={blind}
          off={member === undefined}
          onPress={() => edit(lines.with(place, blind ? { member } : { member, blind: true }))}
        >
          Blind
        </Button>
        <Button
          label={`${name}: move up`}
          off={place === 0}
          onPress={() => edit(swapped(lines, place, place - 1))}
        >
          ↑
        </Button>
      </li>
    );
  });
  return (
    <>
      {lines.length > 0 && <ol class="lineup-places">{rows}</ol>}
      <Field
        label="Bowled ahead, or bowls later"
        type="checkbox"
        checked={lines.length === 0}
        onChange={() => edit(lines.length === 0 ? rosterLineup(league, team) : [])}
      />
      {filling !== undefined && (
        <Dialog title="New substitute" onClose={() => setFilling(undefined)}>
          <NewSubstitute
            night={night}
            onAdded={(member) => {
              edit(withMember(lines, filling, member));
              setFilling(undefined);
            }}
          />
        </Dialog>
      )}
    </>
  );
}

function bowlerOptions({ members }: League, team: number) {
  const group = (label: string, belongs: (member: Member) => boolean) =>
    members.some(belongs) && (
      <optgroup label={label}>
        {members.filter(belongs).map(({ number, name }) => (
          <option key={number} value={number}>
            {name}
          </option>
        ))}
      </optgroup>
    );
  return (
    <>
      {group("The team", (member) => member.team === team)}
      <option value="">Vacancy</option>
      <option value={NEW_SUBSTITUTE}>New substitute…</option>
      {group("Substitutes", (member) => member.team === undefined)}
      {group("Other teams", (member) => member.team !== undefined && member.team !== team)}
    </>
  );
}

function NewSubstitute({ night, onAdded }: { night: LeagueNight; onAdded: (member?: number) => void }) {
  const { client } = useDevice();
  const cache = useCache();
  const add = async (fields: FormData, { keyed }: Submission) => {
    const asked = { name: textIn(fields, "name"), enteringAverage: numberIn(fields, "average") };
    const league = await client.leagues.addMember(night.ticket, asked, keyed(asked));
    cache.put(leagueQuery(league.id), league);
    // The new member is looked up by name, because the response to a retry may end with members whom another
    // desk has added since.
    const added = league.members.findLast(({ name }) => name === asked.name) ?? league.members.at(-1);
    onAdded(added?.number);
  };
  return (
    <Form action="Add substitute" onSubmit={add}>
      <fieldset class="stack" onKeyDown={enterMovesOn}>
        <Field label="Name" name="name" autocapitalize="words" required />
        <Field
          label="Entering average, if they have one"
          name="average"
          type="number"
          min={0}
          max={PERFECT_GAME}
        />
      </fieldset>
    </Form>
  );
}

function placeInWords(league: League, team: number, { member, blind }: LineupPlace): string {
  if (member === undefined) return "Vacancy";
  const name = memberName(league, member);
  if (blind) return `${name} (blind)`;
  return league.members[member - 1]?.team === team ? name : `${name} (substitute)`;
}

function isSameLineup(one: readonly LineupPlace[], other: readonly LineupPlace[]): boolean {
  const looks = (lines: readonly LineupPlace[]) =>
    lines.map(({ member, blind }) => [member, Boolean(blind)]).join();
  return looks(one) === looks(other);
}

/**
 * Puts `member` in `place`, or a vacancy if there is no member. A member who is already in the lineup swaps
 * with whoever has that place.
 */
function withMember(lines: readonly LineupPlace[], place: number, member?: number): LineupPlace[] {
  if (member === undefined) return lines.with(place, { vacant: true });
  const present = lines.findIndex((line) => line.member === member);
  return present < 0 ? lines.with(place, { member }) : swapped(lines, place, present);
}

function swapped(lines: readonly LineupPlace[], one: number, other: number): LineupPlace[] {
  return lines.with(one, lines[other] ?? {}).with(other, lines[one] ?? {});
}
