// The tags that a bowler puts on their games: a ball, a lane condition and a place. Shows them, edits them, and
// picks one to filter by.

import { ListFilter, X } from "lucide-preact";
import { useState } from "preact/hooks";
import type { MyEntry, PinfallClient } from "../../../client/index.ts";
import { Pending, useQuery } from "../../shared/cache.tsx";
import { Button } from "../../shared/controls/button.tsx";
import { DialogButton } from "../../shared/controls/dialog.tsx";
import { Field, Form, type Submission } from "../../shared/controls/form.tsx";
import { useDevice } from "../../shared/device.ts";
import { type AccountId, accountKey } from "../account/account.ts";
import { useRefreshAfterChange } from "./reading.tsx";

export const TAG_TITLES = { ball: "Ball", oil: "Lane condition", place: "Place" } as const;

export type TagKey = keyof typeof TAG_TITLES;

export const TAG_KEYS = Object.keys(TAG_TITLES) as readonly TagKey[];

const LONGEST_VALUE = 60;
const MOST_SUGGESTIONS = 6;

export interface Tag {
  readonly key: TagKey;
  readonly value: string;
}

export interface FilterProps {
  readonly account: AccountId;
  readonly tag?: Tag;
  readonly onFilter: (tag?: Tag) => void;
}

/** The tags that the page knows. An app may have added others, which are left alone. */
export function tagsIn(tags: MyEntry["tags"] = {}): Tag[] {
  return TAG_KEYS.flatMap((key) => (tags[key] ? { key, value: tags[key] } : []));
}

/** The tag as the API's `tag` parameter wants it. */
export function tagQuery(tag?: Tag): string | undefined {
  return tag && `${tag.key}:${tag.value}`;
}

/** Shows each tag once. */
export function TagList({ tags }: { tags: readonly Tag[] }) {
  const distinct = new Map(tags.map((tag) => [tagQuery(tag), tag]));
  if (distinct.size === 0) return null;
  return (
    <ul class="tags">
      {[...distinct].map(([id, { key, value }]) => (
        <li key={id}>
          <span class="unseen">{`${TAG_TITLES[key]}: `}</span>
          <bdi>{value}</bdi>
        </li>
      ))}
    </ul>
  );
}

export function TagForm({
  account,
  entry,
  onDone,
}: {
  account: AccountId;
  entry: MyEntry;
  onDone: () => void;
}) {
  const { client } = useDevice();
  const refresh = useRefreshAfterChange(account);
  const { answer: used = [] } = useUsedTags(account);
  // Holds only the fields that were touched, so that another device's change to the others stands.
  const [typed, setTyped] = useState<Partial<Record<TagKey, string>>>({});
  const save = async (_: FormData, { keyed }: Submission) => {
    const tags = Object.fromEntries(
      Object.entries(typed).map(([key, text]) => [key, spelled(used, key, text)]),
    );
    if (Object.keys(tags).length > 0)
      await client.me.changeGame(entry.gameId, { tags }, keyed(tags)).then(refresh);
    onDone();
  };
  return (
    <Form action="Save tags" onSubmit={save}>
      {TAG_KEYS.map((key) => (
        <TagField
          key={key}
          title={TAG_TITLES[key]}
          text={typed[key] ?? entry.tags[key] ?? ""}
          used={used.filter((tag) => tag.key === key).map(({ value }) => value)}
          onChange={(text) => setTyped((before) => ({ ...before, [key]: text }))}
        />
      ))}
      <p class="quiet">
        Later games of this evening get these tags too, until you change them there. Only you see them.
      </p>
    </Form>
  );
}

// Typing "zen" after "Zen" must not make a second ball to compare with the first.
function spelled(used: readonly Tag[], key: string, text: string): string {
  const typed = text.trim();
  const same = used.filter((tag) => tag.key === key && tag.value.toLowerCase() === typed.toLowerCase());
  return same[0]?.value ?? typed;
}

interface TagFieldProps {
  readonly title: string;
  readonly text: string;
  readonly used: readonly string[];
  readonly onChange: (text: string) => void;
}

function TagField({ title, text, used, onChange }: TagFieldProps) {
  const sought = used.includes(text) ? "" : text.trim().toLowerCase();
  const suggestions = used.filter((value) => value.toLowerCase().includes(sought)).slice(0, MOST_SUGGESTIONS);
  return (
    <div class="tag-field">
      <Field
        label={title}
        value={text}
        maxLength={LONGEST_VALUE}
        autocapitalize="words"
        onInput={(event) => onChange(event.currentTarget.value)}
      />
      <div class="chips">
        {suggestions.map((value) => (
          <Button key={value} pressed={value === text} onPress={() => onChange(value === text ? "" : value)}>
            {value}
          </Button>
        ))}
      </div>
    </div>
  );
}

/** The button that picks a tag to filter by, or that clears the filter if there is one. */
export function TagFilter({ account, tag, onFilter }: FilterProps) {
  if (tag)
    return (
      <Button
        kind="button round filtering"
        label={`Clear the filter, ${tag.value}`}
        onPress={() => onFilter(undefined)}
      >
        <bdi>{tag.value}</bdi> <X />
      </Button>
    );
  return (
    <DialogButton text="Filter" kind="button round" icon={ListFilter}>
      {() => <TagChoice account={account} onFilter={onFilter} />}
    </DialogButton>
  );
}

function TagChoice({ account, onFilter }: FilterProps) {
  const read = useUsedTags(account);
  const used = read.answer;
  if (!used) return <Pending on={read} />;
  if (used.length === 0)
    return (
      <p class="quiet">
        Nothing to filter by yet. Tap a game, and tag it with a ball, a lane condition or a place.
      </p>
    );
  const groups = TAG_KEYS.filter((key) => used.some((tag) => tag.key === key)).map((key) => (
    <section key={key} class="tag-field">
      <h3>{TAG_TITLES[key]}</h3>
      <div class="chips">
        {used
          .filter((tag) => tag.key === key)
          .map((tag) => (
            <Button key={tag.value} onPress={() => onFilter(tag)}>
              {tag.value}
            </Button>
          ))}
      </div>
    </section>
  ));
  return <>{groups}</>;
}

// The tags that the account has used, the commonest of each kind first.
function useUsedTags(account: AccountId) {
  return useQuery({
    key: [...accountKey(account), "tags"],
    read: async (client) => (await Promise.all(TAG_KEYS.map((key) => readUsedTags(client, key)))).flat(),
  });
}

async function readUsedTags({ me }: PinfallClient, key: TagKey): Promise<Tag[]> {
  const groupBy = `tag:${key}`;
  const tenPin = await me.getStats({ groupBy });
  const others = await Promise.all(
    (tenPin.otherScorings ?? []).map((scoring) => me.getStats({ groupBy, scoring })),
  );
  const groups = [tenPin, ...others]
    .flatMap((stats) => stats.groups ?? [])
    .sort((one, other) => other.games - one.games);
  return [...new Set(groups.map((group) => group.key))].map((value) => ({ key, value }));
}
