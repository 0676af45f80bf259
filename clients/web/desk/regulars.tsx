// The alley's regular bowlers: the dialog that adds, edits, shares and deletes them, and the buttons that pick one.

import { FileUp } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { judgeNote } from "../../../domain/alley/regulars.ts";
import type { Bowler, PinfallError } from "../../client/index.ts";
import { isSimilarName } from "../../files/similar-names.ts";
import { ADDRESSES } from "../shared/addresses.ts";
import { Pending, type QueryResult, useCache, useQuery } from "../shared/cache.tsx";
import { Button, LinkButton } from "../shared/controls/button.tsx";
import { Confirmation, Dialog, DialogButton } from "../shared/controls/dialog.tsx";
import { Field, Form, type Submission, textIn } from "../shared/controls/form.tsx";
import { SharedLinks } from "../shared/links.tsx";
import { type Regular, useHints, withNamesakes } from "../shared/namesakes.ts";
import { byName, regularsQuery } from "../shared/queries.ts";
import { isFoundBy } from "../shared/search.ts";
import { useDesk } from "./desk.ts";

export type { Regular };

const MAX_SUGGESTIONS = 8;

export function useRegulars(): QueryResult<Regular[]> {
  const listed = useQuery(regularsQuery(useDesk().ticket));
  return { ...listed, answer: useMemo(() => listed.answer && withNamesakes(listed.answer), [listed.answer]) };
}

/** Says which regular of their name this is. It is empty for one who has no namesake. */
export function RegularHint({ regular }: { regular: Regular }) {
  const hint = useHints([regular], useDesk().alley.timeZone)(regular);
  return hint ? <small class="quiet regular-hint">{hint}</small> : null;
}

/** Called without a bowler when the bowler has been deleted. */
type OnChange = (id: string, bowler?: Bowler) => void;

export function Regulars() {
  const { may } = useDesk();
  const listed = useRegulars();
  const [typed, setTyped] = useState("");
  // This dialog's changes are applied on top of the server's list, and not put into the cache. A bowler can be added
  // while the list is still loading, and a list that is read just after a change may not have the change yet.
  const [changes, setChanges] = useState<Readonly<Record<string, Bowler | undefined>>>({});
  const onChange: OnChange = (id, bowler) => setChanges((before) => ({ ...before, [id]: bowler }));
  const unchanged = listed.answer?.filter(({ id }) => !(id in changes)) ?? [];
  const changed = Object.values(changes).filter((bowler) => bowler !== undefined);
  const regulars = withNamesakes(byName([...unchanged, ...changed]));
  return (
    <>
      <p class="quiet">A regular's games are kept, and give them an average and a page of their own.</p>
      <NewRegular onChange={onChange} />
      {may("importGames") && (
        <LinkButton icon={FileUp} address={ADDRESSES.importInto("desk")}>
          Import a file
        </LinkButton>
      )}
      <Field label="Find a bowler" type="search" onInput={(event) => setTyped(event.currentTarget.value)} />
      <Pending on={listed} />
      <ul class="rows regulars">
        {foundBy(typed, regulars).map((regular) => (
          <RegularRow key={regular.id} regular={regular} onChange={onChange} />
        ))}
      </ul>
    </>
  );
}

function NewRegular({ onChange }: { onChange: OnChange }) {
  const { client, ticket } = useDesk();
  const cache = useCache();
  const [asking, setAsking] = useState<{ name: string; namesakes: Bowler[]; form: HTMLFormElement }>();
  // If an attempt's reply was lost, the next would find the bowler whom it added, and take them for a namesake.
  const [sentKey, setSentKey] = useState<string>();
  const add = async (fields: FormData, { form, keyed }: Submission) => {
    const name = textIn(fields, "name");
    const { key } = keyed(name);
    // The list is read again, because another desk may have just added this person.
    const known = key === sentKey ? [] : await cache.read(regularsQuery(ticket));
    const namesakes = known.filter((bowler) => isSimilarName(bowler.name, name));
    if (namesakes.length > 0) return setAsking({ name, namesakes, form });
    setSentKey(key);
    const bowler = await client.alleys.createBowler(ticket, { name }, { key });
    form.reset();
    onChange(bowler.id, justAdded(bowler));
  };
  const onAdded = () => {
    asking?.form.reset();
    setAsking(undefined);
  };
  return (
    <>
      <Form action="Add bowler" kind="inline" onSubmit={add}>
        <Field label="New bowler" name="name" autocapitalize="words" required />
      </Form>
      {asking && (
        <Dialog title={`Another ${asking.name}?`} onClose={() => setAsking(undefined)}>
          <NamesakeForm name={asking.name} namesakes={asking.namesakes} onChange={onChange} onAdded={onAdded} />
          <Button onPress={onAdded}>No, it is the same person</Button>
        </Dialog>
      )}
    </>
  );
}

interface NamesakeFormProps {
  readonly name: string;
  readonly namesakes: readonly Bowler[];
  readonly onChange: OnChange;
  readonly onAdded: () => void;
}

function NamesakeForm({ name, namesakes, onChange, onAdded }: NamesakeFormProps) {
  const { client, ticket } = useDesk();
  const add = async (fields: FormData, { keyed }: Submission) => {
    const note = noteIn(fields);
    const bowler = await client.alleys.createBowler(ticket, { name }, keyed(name));
    onChange(bowler.id, justAdded(bowler));
    if (note) onChange(bowler.id, justAdded(await client.alleys.setBowlerNote(ticket, bowler.id, note)));
    onAdded();
  };
  return (
    <Form action="Yes, add another" onSubmit={add}>
      <p>{namesakes.length === 1 ? "One of your regulars has" : "These regulars have"} that name already:</p>
      <ul class="rows">
        {namesakes.map((bowler) => (
          <li key={bowler.id}>
            <div>
              <bdi>{bowler.name}</bdi>
              <RegularHint regular={{ ...bowler, hasNamesake: true }} />
            </div>
          </li>
        ))}
      </ul>
      <NoteField label="A note to tell the new one apart" />
    </Form>
  );
}

function RegularRow({ regular, onChange }: { regular: Regular; onChange: OnChange }) {
  const { client, ticket, may } = useDesk();
  const { id, name, note, hasNamesake } = regular;
  const link = {
    name: "Bowler",
    address: ADDRESSES.bowler(id),
    note: "Anyone with this link sees their scores.",
  };
  const who = hasNamesake && note ? `${name} (${note})` : name;
  const remove = () => client.alleys.deleteBowler(ticket, id).then(() => onChange(id));
  return (
    <li>
      <div>
        <a href={link.address}>{name}</a>
        {hasNamesake ? <RegularHint regular={regular} /> : note && <small class="quiet">{note}</small>}
      </div>
      <DialogButton text="Share" title={`Share ${who}`}>
        {() => <SharedLinks links={[link]} />}
      </DialogButton>
      <DialogButton text="Edit" title={`Edit ${who}`}>
        {(close) => (
          <>
            <RegularHint regular={regular} />
            <RegularForm bowler={regular} onChange={onChange} onDone={close} />
            {may("deleteRegular") && (
              <Confirmation
                text="Delete bowler"
                warning="Their history goes too, for good."
                onConfirm={remove}
              />
            )}
          </>
        )}
      </DialogButton>
    </li>
  );
}

function RegularForm({ bowler, onChange, onDone }: { bowler: Bowler; onChange: OnChange; onDone: () => void }) {
  const { client, ticket } = useDesk();
  const [opened] = useState(bowler);
  const keep = (saved: Bowler) => {
    onChange(saved.id, { ...saved, addedAt: bowler.addedAt });
    return saved.version;
  };
  const tellOfChange = (failure: PinfallError): never => {
    const now = failure.bowler;
    if (!now) throw failure;
    keep(now);
    const note = now.note ? `the note “${now.note}”` : "no note";
    throw new Error(
      `Another desk has changed this bowler to ${now.name}, with ${note}. Save again to make your change.`,
    );
  };
  const save = async (fields: FormData) => {
    const [name, note] = [textIn(fields, "name"), noteIn(fields)];
    let { id, version } = bowler;
    if (name !== opened.name)
      version = await client.alleys.renameBowler(ticket, id, name, { version }).then(keep, tellOfChange);
    if (note !== opened.note)
      await client.alleys.setBowlerNote(ticket, id, note ?? "", { version }).then(keep, tellOfChange);
    onDone();
  };
  return (
    <Form action="Save" onSubmit={save}>
      <Field label="Name" name="name" defaultValue={opened.name} required />
      <NoteField label="Note" note={opened.note} />
    </Form>
  );
}

function NoteField({ label, note }: { label: string; note?: string }) {
  return (
    <>
      <Field label={label} name="note" defaultValue={note} placeholder="Such as: Tuesday league, left-handed" />
      <small class="quiet">Only the alley's staff see the note.</small>
    </>
  );
}

function noteIn(fields: FormData): string | undefined {
  const note = judgeNote(textIn(fields, "note"));
  if (!note.ok) throw new Error(note.detail);
  return note.value;
}

// Only the server's list says when a bowler was added.
function justAdded(bowler: Bowler): Bowler {
  return { ...bowler, addedAt: new Date().toISOString() };
}

function foundBy(typed: string, regulars: readonly Regular[]): Regular[] {
  return regulars.filter(({ name, note = "" }) => isFoundBy(typed, `${name} ${note}`));
}

interface RegularSuggestionsProps {
  readonly regulars: readonly Regular[];
  readonly typed: string;
  /** Goes before the name in each button's label. */
  readonly verb: string;
  readonly onPick: (regular: Regular) => void;
  /** An extra button after the suggestions, such as "Add as a guest". */
  readonly children?: ComponentChildren;
}

/** A button for each regular whose name or note matches what has been typed. */
export function RegularSuggestions({ regulars, typed, verb, onPick, children }: RegularSuggestionsProps) {
  const found = foundBy(typed, regulars);
  const shown = found.slice(0, MAX_SUGGESTIONS);
  const hintOf = useHints(shown, useDesk().alley.timeZone);
  const buttons = shown.map((regular) => {
    const hint = hintOf(regular);
    return (
      <Button
        key={regular.id}
        kind={hint ? "button namesake" : "button"}
        label={[`${verb} ${regular.name}`, hint].filter(Boolean).join(", ")}
        onPress={() => onPick(regular)}
      >
        {regular.name}
        {hint && <small class="regular-hint">{hint}</small>}
      </Button>
    );
  });
  return (
    <div class="buttons">
      {buttons}
      {found.length > MAX_SUGGESTIONS && <span class="quiet">and {found.length - MAX_SUGGESTIONS} more</span>}
      {children}
    </div>
  );
}
