// Statistics as a grid of cards. A figure with no value, such as an average before any game, is left out.

export type Figure = readonly [title: string, value: string | number | undefined, note: string];

export function FigureCards({ figures }: { figures: readonly Figure[] }) {
  const known = figures.filter(([, value]) => value !== undefined);
  if (known.length === 0) return null;
  const cards = known.map(([title, value, note]) => (
    <div key={title} class="card">
      <dt>{title}</dt>
      <dd class="figure">{value}</dd>
      <dd class="quiet">{note}</dd>
    </div>
  ));
  return <dl class="figures">{cards}</dl>;
}
