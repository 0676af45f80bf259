// The Lambda that changes alleys, staff, lanes, bowlers, invitations, accounts and leagues.

import { changeMe, deleteMe, replaceMyToken } from "../accounts/endpoints.ts";
import { changeMyGame, freeClaim, leaveMyGame, setMyPlayer } from "../accounts/game-endpoints.ts";
import {
  changeLane,
  deleteAlley,
  getAlley,
  getAlleyGame,
  replaceAlleyToken,
  setGameLanes,
  setLane,
} from "../alleys/endpoints.ts";
import { dismissParty } from "../alleys/laneless.ts";
import { setRegular } from "../alleys/regular-links.ts";
import { deleteBowler, renameBowler, setBowlerNote } from "../alleys/regulars.ts";
import { changeAlley } from "../alleys/settings.ts";
import { changeBooking, createBooking, deleteBooking } from "../bookings/bookings.ts";
import { addWaiting, removeWaiting } from "../bookings/waiting.ts";
import { addPlayer, changeGame, undoNext } from "../games/endpoints.ts";
import type { HostServices } from "../games/hosts.ts";
import { endInvites, invite } from "../games/invitations.ts";
import { httpLambda } from "../http/lambda.ts";
import { finishImport, undoImport } from "../imports/endpoints.ts";
import {
  addMember,
  addTeam,
  changeLeague,
  changeMember,
  changeSchedule,
  changeTeam,
  removeMember,
  setSchedule,
} from "../leagues/edits.ts";
import { deleteLeague, replaceLeagueToken } from "../leagues/endpoints.ts";
import { freeMember, inviteMember, leaveLeague } from "../leagues/member-endpoints.ts";
import { addPayment, deletePayment } from "../leagues/payments.ts";
import { setLineups, setScores, setWeek } from "../leagues/week-endpoints.ts";
import { createLaneToken } from "../pinsetters/endpoints.ts";
import {
  getFeedsBalls,
  listHeldBalls,
  reportHeldBalls,
  settleHeldBalls,
} from "../pinsetters/held-endpoints.ts";
import { addStaff, removeStaff } from "../staff/endpoints.ts";
import { deployedServices } from "./deployed.ts";
import type { EndpointsOf } from "./endpoints.ts";
import { withHosts } from "./features.ts";

const ENDPOINTS: EndpointsOf<"desk", HostServices> = {
  getAlley,
  changeAlley,
  replaceAlleyToken,
  deleteAlley,
  setLane,
  changeLane,
  getAlleyGame,
  setGameLanes,
  dismissParty,
  setRegular,
  createLaneToken,
  getFeedsBalls,
  reportHeldBalls,
  listHeldBalls,
  settleHeldBalls,
  createBooking,
  changeBooking,
  deleteBooking,
  addWaiting,
  removeWaiting,
  addStaff,
  removeStaff,
  invite,
  endInvites,
  renameBowler,
  setBowlerNote,
  deleteBowler,
  replaceMyToken,
  changeMe,
  deleteMe,
  changeMyGame,
  setMyPlayer,
  leaveMyGame,
  freeClaim,
  changeGame,
  addPlayer,
  undoNext,
  changeLeague,
  replaceLeagueToken,
  deleteLeague,
  addTeam,
  changeTeam,
  addMember,
  changeMember,
  removeMember,
  setSchedule,
  changeSchedule,
  addPayment,
  deletePayment,
  setWeek,
  setScores,
  setLineups,
  finishImport,
  undoImport,
  freeMember,
  inviteMember,
  leaveLeague,
};

export const handler = httpLambda(ENDPOINTS, withHosts(await deployedServices(process.env)));
