// Shows and edits a match's lineups: who has each place, who is a blind (absent, and scored from their
// average), and in what order the members bowl.

import { useLayoutEffect, useState } from "preact/hooks";
import type { Lineup, LineupPlace, NewLineup } from "../../../../domain/league/fixture.ts";
import { memberOf } from "../../../../domain/league/league.ts";
import { rosterLineup } from "../../../../domain/league/lineups.ts";
import { isMemberIn, membersIn, rosterOf } from "../../../../domain/league/past.ts";
import type { Match } from "../../../client/index.ts";
import { Failure, useAttempt } from "../../shared/controls/attempt.tsx";
import { Button } from "../../shared/controls/button.tsx";
import { Dialog } from "../../shared/controls/dialog.tsx";
import { Field } from "../../shared/controls/form.tsx";
import { useDevice } from "../../shared/device.ts";
import { memberName, teamName } from "../names.ts";
import { NewSubstitute } from "../score-entry/new-substitute.tsx";
import { type LeagueNight, teamsThatBowledAhead } from "./night.ts";
import {
  changesTo,
  isOvertaken,
  isSameLineup,
  isSamePlace,
  saveLineups,
  withUnsaved,
} from "./unsaved-lineups.ts";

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
  const savedLines = (team: number) => lineups.find((lineup) => lineup.team === team)?.lines ?? [];
  // Drops an unsaved lineup as soon as the server has the same one. This also covers a save or a start whose
  // reply was lost.
  useLayoutEffect(() => {
    for (const { team, lines } of changesTo(lineups, unsaved))
      if (isSameLineup(lines, savedLines(team))) unsaved.edit(team);
  });
  const editing = opened || lineups.some(({ team }) => unsaved.edited[team]);
  const teams = withUnsaved(lineups, unsaved).map(({ team, lines }) => (
    <div key={team} class="stack">
      <h3>{teamName(league, team)}</h3>
      {editing && <LineupEditor night={night} team={team} lines={lines} saved={savedLines(team)} />}
      {!editing && lines.length === 0 && (
        <p class="quiet">
          {teamsThatBowledAhead(night, match).includes(team) ? "Has its scores" : "Not bowling tonight"}
        </p>
      )}
      {!editing && lines.length > 0 && (
        <ol class="lineup">
          {lines.map((place, index) => (
            <li key={index}>{placeInWords(night, team, place)}</li>
          ))}
        </ol>
      )}
    </div>
  ));
  return (
    <>
      {match.gameId && <p class="quiet">Lineups from game {game}</p>}
      {lineups
        .filter((lineup) => isOvertaken(lineup, unsaved))
        .map((lineup) => (
          <p key={lineup.team} class="banner" role="status">
            {changeInWords(night, lineup)}
          </p>
        ))}
      <Outsiders night={night} lineups={withUnsaved(lineups, unsaved)} />
      <div class={editing ? "lineups editing" : "lineups"}>{teams}</div>
      {editing ? (
        <SaveButtons {...props} onDone={() => setOpened(false)} />
      ) : (
        <Button onPress={() => setOpened(true)}>Change lineups</Button>
      )}
    </>
  );
}

/** Warns of anybody who is in one of `lineups` and not in the league that week, having left since it was saved. */
export function Outsiders({ night, lineups }: { night: LeagueNight; lineups: readonly NewLineup[] }) {
  const warnings = lineups.flatMap(({ team, lines = [] }) =>
    lines.flatMap(({ member }) =>
      member && isOutsider(night, member) ? (
        <p key={member} class="banner">
          {`${memberName(night.league, member)} is not in the league this week, but is still in the lineup of ${teamName(night.league, team)}.`}
        </p>
      ) : (
        []
      ),
    ),
  );
  return <>{warnings}</>;
}

function isOutsider({ league, week }: LeagueNight, number: number): boolean {
  const member = memberOf(league, number);
  return member !== undefined && !isMemberIn(league, member, week);
}

function SaveButtons({ night, match, lineups, game, onDone }: LineupsProps & { onDone: () => void }) {
  const { client } = useDevice();
  const { ticket, read, unsaved } = night;
  const { busy, failure, run } = useAttempt();
  const changed = changesTo(lineups, unsaved);
  const close = () => {
    for (const { team } of lineups) unsaved.edit(team);
    onDone();
  };
  // After a lost reply the week is read again, which drops the changes if they were saved. So a retry needs no
  // idempotency key.
  const save = async () => {
    if (!read.answer || changed.length === 0) return onDone();
    await saveLineups(client, ticket, read.answer, match, changed).finally(read.refresh);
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

interface EditorProps {
  readonly night: LeagueNight;
  readonly team: number;
  readonly lines: readonly LineupPlace[];
  /** The team's lineup as the server has it. */
  readonly saved: readonly LineupPlace[];
}

function LineupEditor({ night, team, lines, saved }: EditorProps) {
  const { league, ticket, week, unsaved } = night;
  const [filling, setFilling] = useState<number>();
  const edit = (changed: readonly LineupPlace[]) => unsaved.edit(team, changed, saved);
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
          {bowlerOptions(night, team, member)}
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
        onChange={() => edit(lines.length === 0 ? rosterLineup(league, team, week) : [])}
      />
      {filling !== undefined && (
        <Dialog title="New substitute" onClose={() => setFilling(undefined)}>
          <NewSubstitute
            league={league}
            ticket={ticket}
            week={week}
            onChosen={(member) => {
              edit(withMember(lines, filling, member));
              setFilling(undefined);
            }}
          />
        </Dialog>
      )}
    </>
  );
}

// Offers the members of that week, and whoever is `chosen` already, who may have left the league.
function bowlerOptions({ league, week }: LeagueNight, team: number, chosen?: number) {
  const members = membersIn(league, week);
  const group = (label: string, own: readonly { readonly number: number }[]) =>
    own.length > 0 && (
      <optgroup label={label}>
        {own.map(({ number }) => (
          <option key={number} value={number}>
            {memberName(league, number)}
          </option>
        ))}
      </optgroup>
    );
  const outsider = chosen && !members.some(({ number }) => number === chosen) ? [{ number: chosen }] : [];
  return (
    <>
      {group("The team", rosterOf(league, team, week))}
      <option value="">Vacancy</option>
      <option value={NEW_SUBSTITUTE}>New substitute…</option>
      {group(
        "Substitutes",
        members.filter((member) => member.team === undefined),
      )}
      {group(
        "Other teams",
        members.filter((member) => member.team !== undefined && member.team !== team),
      )}
      {group("Not in the league", outsider)}
    </>
  );
}

function placeInWords(night: LeagueNight, team: number, { member, blind }: LineupPlace): string {
  const { league, week } = night;
  if (member === undefined) return "Vacancy";
  const name = memberName(league, member);
  if (blind) return `${name} (blind)`;
  if (isOutsider(night, member)) return `${name} (not in the league)`;
  return rosterOf(league, team, week).some(({ number }) => number === member) ? name : `${name} (substitute)`;
}

// Says what has become of the saved lineup since the user began to change it.
function changeInWords(night: LeagueNight, { team, lines }: Lineup): string {
  const base = night.unsaved.bases[team] ?? [];
  const changes = lines.flatMap((place, index) =>
    isSamePlace(place, base[index]) ? [] : `line ${index + 1} is now ${placeInWords(night, team, place)}`,
  );
  const what = changes.join(", ") || "the team is not bowling tonight";
  return `${teamName(night.league, team)} changed on another device: ${what}. Your changes are kept below.`;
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
