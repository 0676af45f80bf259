// An account's statistics: its figures, its trend by month, and a comparison of its balls, lane conditions or places.
// They come from the account's own routes, because the open ones under /v1/bowlers refuse a private account.

import { ChartColumn } from "lucide-preact";
import { useState } from "preact/hooks";
import { type ScoringName, unlessTraditional } from "../../../../domain/bowling/scoring.ts";
import type { MyStats, StatsQuery } from "../../../client/index.ts";
import { Button } from "../../shared/controls/button.tsx";
import { useUsualScoring } from "../../shared/creation-fields.tsx";
import { deviceZone } from "../../shared/time-zone.ts";
import { dayOnDevice } from "../../shared/words.ts";
import { type AccountId, myStatisticsKey } from "../account/account.ts";
import { Figures, GameChoice, Leaves, PeriodChoice, percent, periodOf, scoringsIn } from "../statistics.tsx";
import { ReadingState, useReading } from "./reading.tsx";
import { type FilterProps, TAG_KEYS, TAG_TITLES, type Tag, TagFilter, type TagKey, tagQuery } from "./tags.tsx";

const TREND_MONTHS = 12;

type Group = NonNullable<MyStats["groups"]>[number];

interface SliceProps {
  readonly account: AccountId;
  readonly scoring: ScoringName;
  readonly span: string;
  readonly tag?: Tag;
}

export function MyStatistics({ account, tag, onFilter }: FilterProps) {
  const [span, setSpan] = useState("all");
  const { scorings, scoring, choose } = useScorings(account);
  const reading = useStats(
    account,
    sliceOf(scoring, span, tag),
    span === "all" && !tag ? "figures" : undefined,
  );
  const stats = reading.answer;
  return (
    <>
      <div class="spread my-slice">
        <GameChoice among={scorings} value={scoring} onChoose={choose} />
        <PeriodChoice onChoose={setSpan} />
        <TagFilter account={account} tag={tag} onFilter={onFilter} />
      </div>
      <ReadingState account={account} of={reading} />
      {stats?.games === 0 && (
        <div class="notice">
          <ChartColumn />
          <h2>No figures yet</h2>
          <p>No finished game counts here yet.</p>
        </div>
      )}
      {stats && stats.games > 0 && (
        <>
          <Figures stats={stats} scoring={scoring} />
          <Trend account={account} scoring={scoring} tag={tag} />
          <Comparison account={account} scoring={scoring} span={span} tag={tag} />
          <Leaves stats={stats} scoring={scoring} />
        </>
      )}
    </>
  );
}

// The games that the account has bowled, and the one on show: at first the device's usual one, if it is among them.
function useScorings(account: AccountId) {
  const { scoring: chosen, setScoring: choose } = useUsualScoring();
  const { answer } = useStats(account, sliceOf("traditional", "all"), "figures");
  const scorings = answer ? scoringsIn(answer) : [chosen];
  return { scorings, scoring: scorings.includes(chosen) ? chosen : (scorings[0] ?? chosen), choose };
}

function sliceOf(scoring: ScoringName, span: string, tag?: Tag): StatsQuery {
  return { ...unlessTraditional(scoring), ...periodOf(span), tag: tagQuery(tag) };
}

function useStats(account: AccountId, query: StatsQuery, name?: string) {
  return useReading(
    account,
    { key: [...myStatisticsKey(account), query], read: ({ me }) => me.getStats(query) },
    name && query.scoring ? `${name} in ${query.scoring}` : name,
  );
}

function Trend({ account, scoring, tag }: Omit<SliceProps, "span">) {
  const today = new Date();
  const from = dayOnDevice(new Date(today.getFullYear(), today.getMonth() - TREND_MONTHS + 1, 1).getTime());
  const query = {
    ...unlessTraditional(scoring),
    from,
    timeZone: deviceZone(),
    tag: tagQuery(tag),
    groupBy: "month",
  } as const;
  const reading = useStats(account, query, tag ? undefined : "trend");
  const months = countedGroups(reading.answer).map((group) => ({ ...group, key: monthInWords(group.key) }));
  if (reading.answer && months.length === 0) return null;
  return (
    <section class="card trend">
      <h2>
        Month by month <small class="quiet">{`last ${TREND_MONTHS} months`}</small>
      </h2>
      {reading.answer ? (
        <GroupTable title="Month" groups={months.reverse()} />
      ) : (
        <ReadingState account={account} of={reading} />
      )}
    </section>
  );
}

function monthInWords(month: string): string {
  return new Date(`${month}-15T12:00`).toLocaleDateString(undefined, { month: "short", year: "numeric" });
}

function Comparison({ account, scoring, span, tag }: SliceProps) {
  const [key, setKey] = useState<TagKey>("ball");
  const query = { ...sliceOf(scoring, span, tag), groupBy: `tag:${key}` } as const;
  const reading = useStats(account, query, span === "all" && !tag ? `by ${key}` : undefined);
  const groups = countedGroups(reading.answer).sort((one, other) => (other.average ?? 0) - (one.average ?? 0));
  return (
    <section class="card by-tag">
      <h2>Compare</h2>
      <div class="tabs">
        {TAG_KEYS.map((each) => (
          <Button key={each} pressed={each === key} onPress={() => setKey(each)}>
            {TAG_TITLES[each]}
          </Button>
        ))}
      </div>
      {!reading.answer && <ReadingState account={account} of={reading} />}
      {groups.length > 0 && <GroupTable title={TAG_TITLES[key]} groups={groups} />}
      {reading.answer && groups.length === 0 && (
        <p class="quiet">{`None of these games is tagged with a ${TAG_TITLES[key].toLowerCase()} yet. To add a tag, tap a game under Evenings.`}</p>
      )}
    </section>
  );
}

function countedGroups(stats?: MyStats): Group[] {
  return (stats?.groups ?? []).filter(({ games }) => games > 0);
}

function GroupTable({ title, groups }: { title: string; groups: readonly Group[] }) {
  const averages = groups.map(({ average = 0 }) => average);
  // Averages lie close together, so the bars start a little under the lowest of them, and not at zero.
  const [least, most] = [Math.min(...averages) - 20, Math.max(...averages)];
  const hasStrikes = groups.some(({ strikeRate }) => strikeRate !== undefined);
  const rows = groups.map(({ key, games, average = 0, highGame, strikeRate }) => (
    <tr key={key}>
      <th scope="row">
        <bdi>{key}</bdi>
        <svg class="bar" aria-hidden="true">
          <rect width={`${(100 * (average - least)) / (most - least)}%`} height="100%" rx="3" />
        </svg>
      </th>
      <td class="chief">{average}</td>
      <td>{games}</td>
      <td>{highGame}</td>
      {hasStrikes && <td>{percent(strikeRate)}</td>}
    </tr>
  ));
  return (
    <table class="my-table">
      <thead>
        <tr>
          {[title, "Avg", "Games", "High", ...(hasStrikes ? ["Strikes"] : [])].map((heading) => (
            <th key={heading} scope="col">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>{rows}</tbody>
    </table>
  );
}
