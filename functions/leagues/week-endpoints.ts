// The endpoints that change one week of a league: its pairings, its scores, and its matches on the lanes.

import type { Setup } from "../../domain/bowling/game.ts";
import { judgeLineups, judgeMatchSetup, lineupsBefore } from "../../domain/league/lineups.ts";
import { decideWeek, weekNumbered } from "../../domain/league/schedule.ts";
import { pairingsOf } from "../../domain/league/season.ts";
import { requireAbility, requireDeskFor } from "../access/permissions.ts";
import { loadAlley } from "../alleys/alley.ts";
import { startAtAlley } from "../alleys/games.ts";
import { logGame } from "../alleys/log.ts";
import type { Claimant } from "../alleys/placing.ts";
import type { GameServices, HostServices } from "../games/hosts.ts";
import { games } from "../games/keeper.ts";
import { settleGame } from "../games/settling.ts";
import { starterAttributes } from "../games/starter.ts";
import { guarded } from "../http/endpoint.ts";
import { created, done, withEtag } from "../http/replies.ts";
import { type Creation, changeOf, creationOf } from "../http/request.ts";
import type { GameStart } from "../keeper/keeper.ts";
import { changeLedger } from "../keeper/ledger.ts";
import { addChild } from "../owners/owner.ts";
import { allowed, Problem } from "../problem.ts";
import type { Services } from "../services.ts";
import { deleteItem, type Item } from "../table/dynamo.ts";
import { PENDING } from "../table/keys.ts";
import { changeLeagueSafely } from "./commitments.ts";
import * as routes from "./contract.ts";
import { enterScores } from "./entries.ts";
import { type ActiveLeague, LEAGUE_GATE, loadActiveLeague, noSuchLeague, orNoSuchLeague } from "./league.ts";
import { withMatchEvents } from "./match-events.ts";
import { applyLineups, nextLineups } from "./match-games.ts";
import { type MatchAddress, type MatchState, matchAttribute, matchItem } from "./matches.ts";
import { loadWeek, Season, showWeek, staleWeek, weekView } from "./season.ts";

interface FoundMatch extends MatchAddress {
  readonly lanes: readonly number[];
  readonly season: Season;
}

export const setWeek = /* @__PURE__ */ guarded(routes.setWeek, LEAGUE_GATE, async (request, services) => {
  const { subject, params, body } = request;
  const { value: record, replayed } = await changeLeagueSafely(
    services,
    subject,
    changeOf(request),
    (league) => {
      if (!weekNumbered(league.schedule, params.number).ok) requireAbility(request.caller, "editLeague");
      return decideWeek(league, params.number, body);
    },
  );
  const week = await showWeek(services, record, params.number);
  return withEtag(done({ value: week, replayed }), week.leagueVersion);
});

export const setScores = /* @__PURE__ */ guarded(routes.setScores, LEAGUE_GATE, async (request, services) => {
  const {
    subject,
    params: { number: week, team },
    body,
  } = request;
  const { value: record, replayed } = await withMatchEvents(services, subject.id, () =>
    enterScores(services, subject, { week, team }, body, changeOf(request)),
  );
  const [season, matches] = await loadWeek(services, record, week);
  return withEtag(
    done({ value: weekView(season, matches, week), replayed }),
    season.stored(week, team)?.version,
  );
});

export const startMatch = /* @__PURE__ */ guarded(
  routes.startMatch,
  LEAGUE_GATE,
  async (request, services: HostServices) => {
    const { subject: record, params, body } = request;
    if (body.displacing) requireDeskFor(request.caller, "displacing");
    const creation = creationOf(request);
    const match = await findMatch(services, record, params);
    const { load } = matchItem(services, match);
    const { state, version } = await load();
    if (state.gameId) requireStartedBy(state, creation);
    const made = await startSeries(
      services,
      record,
      { lanes: match.lanes, displacing: body.displacing },
      creation,
      () => {
        const planned = lineupsBefore(record.league, match.week, match.teams, state.lineups);
        const lineups = allowed(judgeLineups(record.league, match.week, planned, body.lineups ?? [], version));
        const setup = allowed(judgeMatchSetup(match.season.night(match.week), lineups));
        return {
          setup,
          attributes: { ...matchAttribute(setup), ...starterAttributes(request.caller.credential) },
        };
      },
    );
    requireStartedBy((await load()).state, creation);
    await logGame(services, made.record, { kind: "started", caller: request.caller, version: 0 });
    return created(made, "/v1/games");
  },
);

export const setLineups = /* @__PURE__ */ guarded(
  routes.setLineups,
  LEAGUE_GATE,
  async (request, services: GameServices) => {
    const { subject: record, params, body } = request;
    const match = await findMatch(services, record, params);
    const item = matchItem(services, match);
    const change = changeOf(request);
    let replayed = false;
    const write = async (): Promise<void> => {
      ({ replayed } = await changeLedger(services, item, change, async (state, { version }) => {
        if (!change.isMeantFor(version))
          throw await staleWeek(services, record, match.week, "This match's lineups", version);
        const present = await nextLineups(services, record.league, match, state);
        const lineups = allowed(
          judgeLineups(record.league, match.week, present, body.lineups ?? [], version + 1),
        );
        return { ...state, lineups: lineups.filter(({ revision }) => revision > 0) };
      }));
    };
    const now = await addChild({
      write,
      loadOwner: () => loadActiveLeague(services, record.id),
      undo: () => deleteItem(services, item.key),
    });
    await applyLineups(services, match);
    const week = await showWeek(services, orNoSuchLeague(now), match.week);
    return withEtag(done({ value: week, replayed }), week.matches[params.match - 1]?.lineupsVersion);
  },
);

async function findMatch(
  services: Services,
  record: ActiveLeague,
  { number: week, match }: { readonly number: number; readonly match: number },
): Promise<FoundMatch> {
  allowed(weekNumbered(record.league.schedule, week));
  const season = await Season.load(services, record, week);
  const pairings = pairingsOf(season.week(week));
  const pairing = pairings[match - 1];
  if (!pairing)
    throw new Problem("not-found", `Week ${week} has no match ${match}. It has ${pairings.length}.`);
  return { league: record.id, week, ...pairing, season };
}

async function startSeries(
  services: HostServices,
  record: ActiveLeague,
  placement: Pick<FoundMatch, "lanes"> & Pick<Claimant, "displacing">,
  creation: Creation,
  decide: () => GameStart<Setup>,
): ReturnType<typeof games.create> {
  const opening = async (flags?: Item): Promise<GameStart<Setup>> => {
    const { setup, attributes } = decide();
    return { setup, attributes: { ...attributes, ...flags } };
  };
  if (record.alley !== undefined) {
    const alley = await loadAlley(services, record.alley);
    if (!alley) throw noSuchLeague();
    return startAtAlley(
      services,
      alley,
      creation,
      { ...placement, leagueId: record.id, replace: false },
      opening,
    );
  }
  const made = await games.create(services, creation, () => opening(PENDING));
  await settleGame(services, made.record);
  return made;
}

function requireStartedBy({ gameId }: MatchState, { credentials }: Creation): void {
  if (gameId === credentials.id) return;
  if (!gameId) throw new Problem("not-found", "The match left the schedule while it was being started.");
  throw new Problem(
    "already-started",
    "This match has been started. Open its game, or delete its games to start again.",
  );
}
