// The secretary's rulings on a line and on a team. Like a total, each goes on the card and is saved with it.

import { PERFECT_GAME } from "../../../../domain/bowling/total-only.ts";
import { Button } from "../../shared/controls/button.tsx";
import { Field, Form, numberIn } from "../../shared/controls/form.tsx";
import { linesOf, NO_SCORES, withRulings } from "./card.ts";
import { cardOf, type Entry, edit, type TeamSpot } from "./entry.ts";
import { Scoresheet } from "./score-box.tsx";

interface RulingsProps {
  readonly entry: Entry;
  readonly spot: TeamSpot;
  readonly onDone: () => void;
}

export function LineRulings({ entry, spot, onDone }: RulingsProps) {
  const { team, place } = spot;
  const { average, handicap, boxes = [] } = linesOf(cardOf(entry, team))[place] ?? {};
  const apply = (fields: FormData) => {
    const rulings = { average: numberIn(fields, "average"), handicap: numberIn(fields, "handicap") };
    const counted = boxes.map((_, game) => !fields.has(`out-${game}`));
    edit(entry, team, (card) => withRulings(card, place, rulings, counted));
    onDone();
  };
  const figure = { type: "number", max: PERFECT_GAME, placeholder: "By the rules" } as const;
  return (
    <Form action="Apply" onSubmit={apply}>
      <div class="fields">
        <Field label="Average this week" name="average" autofocus min={0} defaultValue={average} {...figure} />
        <Field
          label="Handicap this week"
          name="handicap"
          min={-PERFECT_GAME}
          defaultValue={handicap}
          {...figure}
        />
      </div>
      {boxes.map(({ standing: { total, counted } }, game) =>
        total === undefined ? null : (
          <div key={game} class="spread">
            <Field
              label={`Keep game ${game + 1} (${total}) out of the average`}
              name={`out-${game}`}
              type="checkbox"
              defaultChecked={counted === false}
            />
            <Scoresheet entry={entry} spot={{ ...spot, game }} text="Frames" />
          </div>
        ),
      )}
    </Form>
  );
}

export function TeamRulings({ entry, spot: { team }, onDone }: RulingsProps) {
  const { entered, bowled } = cardOf(entry, team);
  const apply = (fields: FormData) => {
    edit(entry, team, (card) => ({ lines: card.entered?.lines ?? [], points: numberIn(fields, "points") }));
    onDone();
  };
  const clear = () => {
    edit(entry, team, () => NO_SCORES);
    onDone();
  };
  const discard = () => {
    entry.book.discard(team);
    onDone();
  };
  return (
    <>
      <Form action="Apply" kind="inline" onSubmit={apply}>
        <Field
          label="Overrule the points won"
          name="points"
          type="number"
          min={0}
          max={10_000}
          step={0.01}
          placeholder="By the rules"
          defaultValue={entered?.points}
        />
      </Form>
      <p class="quiet">The other team's points stay as they are, unless you overrule them too.</p>
      <div class="buttons">
        <Button kind="button danger" off={!entered} onPress={clear}>
          {bowled ? "Clear all but the lanes' scores" : "Clear the scores"}
        </Button>
        {["typed", "disputed"].includes(entry.book.stateOf(team)) && (
          <Button kind="button danger" onPress={discard}>
            Go back to what is saved
          </Button>
        )}
      </div>
    </>
  );
}
