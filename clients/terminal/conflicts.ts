// Puts an outbox's conflict to the user.

import { writeFrame } from "../../domain/bowling/notation.ts";
import { allow } from "../../domain/ruling.ts";
import { refusesToken } from "../client/errors.ts";
import { type Choice, type Conflict, type Dispute, type Outbox, PinfallError } from "../client/index.ts";
import { askUntil, askYesNo, wrong } from "./questions.ts";
import type { Terminal } from "./terminal.ts";

/** Settles one question of it. Throws if the game cannot go on, and what waits is then kept. */
export async function settleConflict(terminal: Terminal, outbox: Outbox, conflict: Conflict): Promise<void> {
  const [dispute] = conflict.disputes;
  if (dispute?.standIns && (await handOver(terminal, outbox, dispute))) return;
  if (dispute) return settleDispute(terminal, outbox, dispute);
  if (conflict.code === "not-found")
    throw new Error("This game has been deleted, so nothing more can be recorded in it.");
  if (refusesToken(conflict)) throw new PinfallError(conflict.code, conflict.detail);
  terminal.say(`A change of yours was refused. ${conflict.detail}`, "bad");
  await ((await askYesNo(terminal, "Discard it")) ? outbox.discard() : outbox.retry());
}

/** False if none of those who are in the lineup bowled these balls. */
async function handOver(terminal: Terminal, outbox: Outbox, dispute: Dispute): Promise<boolean> {
  terminal.say(`${dispute.name} is not in the league's lineup for game ${dispute.game}.`, "bad");
  for (const { number, name } of dispute.standIns ?? []) {
    if (!(await askYesNo(terminal, `Did ${name} bowl the balls that were entered for ${dispute.name}`)))
      continue;
    await outbox.handOver(dispute, number);
    return true;
  }
  return false;
}

async function settleDispute(terminal: Terminal, outbox: Outbox, dispute: Dispute): Promise<void> {
  const { name, frame, mine, theirs, absent } = dispute;
  terminal.say(`Someone else has ${name}'s frame ${frame} differently.`, "bad");
  terminal.say(`  mine:   ${writeFrame(mine) || "empty"}`);
  terminal.say(`  theirs: ${writeFrame(theirs) || "empty"}${absent ? `, and ${name} has left the game` : ""}`);
  const choice = await askUntil(terminal, "Which is right (mine, theirs, or the frame's marks)? ", (typed) =>
    typed ? allow(choiceIn(typed)) : wrong("Please answer mine or theirs, or type the frame, as in 7/."),
  );
  await outbox.choose(dispute, choice).catch((error: unknown) => {
    if (!(error instanceof PinfallError)) throw error;
    terminal.say(error.message, "bad");
  });
}

function choiceIn(typed: string): Choice {
  if (/^m(ine)?$/i.test(typed)) return "mine";
  return /^t(heirs)?$/i.test(typed) ? "theirs" : { notation: typed };
}
