// The scoresheet's endpoint. It stands apart so that no other function loads the tables of character widths.

import { csvScoresheet, svgScoresheet, textScoresheet } from "../../domain/bowling/scoresheet.ts";
import { open } from "../http/endpoint.ts";
import { type Reply, text, unlessCached } from "../http/replies.ts";
import type { Game } from "./answers.ts";
import * as routes from "./contract.ts";
import { games } from "./keeper.ts";

const SHEETS = {
  text: (game) => text(textScoresheet(game.players), "text/plain"),
  csv: (game) =>
    text(csvScoresheet(game), "text/csv", {
      "content-disposition": `attachment; filename="scoresheet-${game.playedAt.slice(0, 10)}.csv"`,
    }),
  // An SVG is a document on the API's own origin, so it is forbidden to run or load anything.
  svg: (game) =>
    text(svgScoresheet(game), "image/svg+xml", { "content-security-policy": "default-src 'none'" }),
} satisfies Record<string, (game: Game) => Reply<string>>;

export const getScoresheet = open(routes.getScoresheet, async (request, services) => {
  const game = games.show(await games.find(services, request.params.id), services);
  return unlessCached(request, game.version, () => SHEETS[request.query.format ?? "text"](game));
});
