// A match's lineups for its next game with no ball, and the way to change them.

import { useLayoutEffect, useState } from "preact/hooks";
import type { Lineup } from "../../../../domain/league/lineups.ts";
import type { Match } from "../../../client/index.ts";
import { Failure, useAttempt } from "../../shared/controls/attempt.tsx";
import { Button } from "../../shared/controls/button.tsx";
import { useDevice } from "../../shared/device.ts";
import { LineupEditor } from "./lineup-editor.tsx";
import { areSame, teamsAhead, withDrafts } from "./lineups.ts";
import { findMatch, type Night } from "./night.ts";
import { placeInWords, teamName } from "./words.ts";

interface LineupsProps {
  readonly night: Night;
  readonly match: Match;
  /** As the server has them. */
  readonly lineups: readonly Lineup[];
  /** The number of the first game that they are for. */
  readonly game: number;
}

export function MatchLineups(props: LineupsProps) {
  const { night, match, lineups, game } = props;
  const { league, drafts } = night;
  const [opened, setOpened] = useState(false);
  // A draft is spent once the server has it, whether or not the reply came.
  useLayoutEffect(() => {
    for (const { team, lines } of lineups) {
      const draft = drafts.edited[team];
      if (draft && areSame(draft, lines)) drafts.edit(team);
    }
  });
  const editing = opened || lineups.some(({ team }) => drafts.edited[team]);
  const teams = withDrafts(lineups, drafts).map(({ team, lines }) => (
    <div key={team} class="stack">
      <h3>{teamName(league, team)}</h3>
      {editing && <LineupEditor night={night} team={team} lines={lines} />}
      {!editing && lines.length === 0 && (
        <p class="quiet">
          {teamsAhead(league, match).includes(team) ? "Has its scores" : "Not bowling tonight"}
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
        <Saving {...props} onDone={() => setOpened(false)} />
      ) : (
        <Button onPress={() => setOpened(true)}>Change lineups</Button>
      )}
    </>
  );
}

function Saving({ night, match, lineups, game, onDone }: LineupsProps & { onDone: () => void }) {
  const { client } = useDevice();
  const { ticket, week, read, drafts } = night;
  const { busy, failure, run } = useAttempt();
  const changed = withDrafts(lineups, drafts).filter(({ team }) => drafts.edited[team]);
  const close = () => {
    for (const { team } of lineups) drafts.edit(team);
    onDone();
  };
  // Giving the same lineups twice is the same as giving them once, so a repeat needs no key of its own.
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
