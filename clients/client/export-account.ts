// Reads an account's games and results for an export, while they may be changing.

import { ExportDraft, IN_MEMORY, type Spool, textOf } from "./export-draft.ts";
import { ignoring } from "./ignoring.ts";
import { everyItem } from "./pages.ts";
import { patiently } from "./patience.ts";
import type { Account, Changes, MyEntry, MyGame, MyResult, Page, PageQuery, ResultsQuery } from "./types.ts";

/** The calls of `client.me` that an export makes. */
interface AccountReads {
  get(): Promise<Account>;
  getGame(id: string): Promise<MyEntry>;
  listChanges(cursor?: string): Promise<Changes>;
  listGames(page: PageQuery): Promise<Page<MyGame>>;
  listResults(query: ResultsQuery): Promise<Page<MyResult>>;
}

/**
 * Yields the file in pieces: JSON with a game on each line, the oldest series first. It contains no tokens.
 *
 * Suppose that an old game is given today's date after the list's first page has been read. No later page has it. So
 * each game that has changed since the start is read again by itself.
 */
export async function* exportAccount(me: AccountReads, spool: Spool): AsyncGenerator<string> {
  const [{ name }, start] = await Promise.all([me.get(), me.listChanges()]);
  const draft = new ExportDraft(spool);
  for await (const game of everyItem((cursor) => patiently(() => me.listGames({ cursor }))))
    draft.addGame(game);
  for await (const result of everyItem((cursor) => patiently(() => me.listResults({ cursor }))))
    draft.addResult(result, name);
  for (const { gameId, leagueId, week } of await changedSince(me, start.cursor)) {
    if (gameId) await rereadGame(me, draft, name, gameId);
    if (!leagueId) continue;
    draft.removeLeagueWeek(leagueId, week);
    for (const result of (await me.listResults({ leagueId, week })).items) draft.addResult(result, name);
  }
  yield* draft.accountFile(name);
}

export function exportAccountAsText(me: AccountReads): Promise<string> {
  return textOf(exportAccount(me, IN_MEMORY));
}

async function rereadGame(me: AccountReads, draft: ExportDraft, name: string, id: string): Promise<void> {
  const entry = await me.getGame(id).catch(ignoring("not-found"));
  draft.remove(id);
  if (entry?.game) draft.addGame(entry.game);
  if (entry?.result) draft.addResult(entry.result, name);
}

async function changedSince(me: AccountReads, cursor: string): Promise<Changes["items"]> {
  const changed = new Map<string, Changes["items"][number]>();
  for (let changes: Changes = { items: [], cursor, more: true }; changes.more; ) {
    changes = await me.listChanges(changes.cursor);
    for (const item of changes.items) changed.set(item.gameId ?? `${item.leagueId} ${item.week}`, item);
  }
  return [...changed.values()];
}
