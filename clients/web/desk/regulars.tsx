// The alley's regular bowlers: add, find, rename, share and delete them.

import { useState } from "preact/hooks";
import type { Bowler } from "../../client/index.ts";
import { ADDRESSES } from "../shared/addresses.ts";
import { Pending } from "../shared/cache.tsx";
import { Confirmation, DialogButton } from "../shared/controls/dialog.tsx";
import { Field, Form, type Submission, textIn } from "../shared/controls/form.tsx";
import { SharedLinks } from "../shared/links.tsx";
import { byName } from "../shared/queries.ts";
import { isFoundBy } from "../shared/search.ts";
import { useDesk } from "./desk.ts";
import { useRegulars } from "./regular-list.ts";

interface RegularProps {
  readonly bowler: Bowler;
  /** With nothing, the bowler is gone. */
  readonly onChange: (id: string, bowler?: Bowler) => void;
}

export function Regulars() {
  const { client, ticket } = useDesk();
  const listed = useRegulars();
  const [typed, setTyped] = useState("");
  // Changes are laid over the list, which may lag behind them.
  const [changes, setChanges] = useState<Readonly<Record<string, Bowler | undefined>>>({});
  const onChange = (id: string, bowler?: Bowler) => setChanges((before) => ({ ...before, [id]: bowler }));
  const unchanged = listed.answer?.filter(({ id }) => !(id in changes)) ?? [];
  const bowlers = byName([...unchanged, ...Object.values(changes).filter((bowler) => bowler !== undefined)]);
  const add = async (fields: FormData, { form, keyed }: Submission) => {
    const asked = { name: textIn(fields, "name") };
    const bowler = await client.alleys.createBowler(ticket, asked, keyed(asked));
    form.reset();
    onChange(bowler.id, bowler);
  };
  return (
    <>
      <p class="quiet">A regular's games are kept, and give them an average and a page of their own.</p>
      <Form action="Add bowler" kind="inline" onSubmit={add}>
        <Field label="New bowler" name="name" autocapitalize="words" required />
      </Form>
      <a class="button" href={ADDRESSES.importInto("desk")}>
        Import a file
      </a>
      <Field label="Find a bowler" type="search" onInput={(event) => setTyped(event.currentTarget.value)} />
      <Pending on={listed} />
      <ul class="rows">
        {bowlers
          .filter(({ name }) => isFoundBy(typed, name))
          .map((bowler) => (
            <Regular key={bowler.id} bowler={bowler} onChange={onChange} />
          ))}
      </ul>
    </>
  );
}

function Regular({ bowler: { id, name }, onChange }: RegularProps) {
  const { client, ticket } = useDesk();
  const link = {
    name: "Bowler",
    address: ADDRESSES.bowler(id),
    note: "Anyone with this link sees their scores.",
  };
  const rename = async (fields: FormData) =>
    onChange(id, await client.alleys.renameBowler(ticket, id, textIn(fields, "name")));
  const remove = () => client.alleys.deleteBowler(ticket, id).then(() => onChange(id));
  return (
    <li>
      <a href={link.address}>{name}</a>
      <DialogButton text="Share" title={`Share ${name}`}>
        {() => <SharedLinks links={[link]} />}
      </DialogButton>
      <DialogButton text="Edit" title={`Edit ${name}`}>
        {(close) => (
          <>
            <Form action="Rename" kind="inline" onSubmit={(fields) => rename(fields).then(close)}>
              <Field label="Name" name="name" defaultValue={name} required />
            </Form>
            <Confirmation text="Delete bowler" warning="Their history goes too, for good." onConfirm={remove} />
          </>
        )}
      </DialogButton>
    </li>
  );
}
