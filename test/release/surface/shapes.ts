// Compares two descriptions of a public surface, and lists what would break a program written against the older
// one.
//
// A description is `{ shapes, named }`. `shapes` is what the surface offers, and `named` resolves each `$ref`
// in it. A shape is a JSON Schema with two additions: a function has `takes` and `gives`, and an array may be
// `readOnly`.

// A program gets values of these types from the package and passes them back. It never builds one, so a new
// required field breaks nothing.
const HANDED_BACK = ["Game", "Held<Game>", "Scoreboard", "CslamGame", "PinfallClient"];

const FLOORS = ["minimum", "exclusiveMinimum", "minItems", "minLength"];
const CEILINGS = ["maximum", "exclusiveMaximum", "maxItems", "maxLength"];

export function breaksBetween(released, today) {
  const sides = { released, today, taken: new Set(), compared: new Map() };
  const compare = (name, way) =>
    today.shapes[name]
      ? breaksIn(sides, released.shapes[name], today.shapes[name], way, name)
      : [`${name} is gone`];
  // The first pass only finds which types the functions take as arguments. Programs only read all the other
  // types.
  const names = Object.keys(released.shapes);
  for (const name of names) compare(name, "out");
  const wayOf = ({ $ref }) => ($ref && sides.taken.has($ref) ? "in" : "out");
  return [...new Set(names.flatMap((name) => compare(name, wayOf(released.shapes[name]))))];
}

/** `way` is "in" for a value that a program supplies, and "out" for one that it is given. */
function breaksIn(sides, was, now, way, at) {
  const [before, after] = [membersOf(sides.released, was), membersOf(sides.today, now)];
  const lost = before.flatMap((member) => {
    const tries = after
      .filter((other) => standsFor(member, other, way))
      .map((other) => breaksOnce(sides, member, other, way, at));
    return tries.sort((one, other) => one.length - other.length)[0] ?? [`${at} is no longer ${nameOf(member)}`];
  });
  const strange = after.filter((other) => way === "out" && !before.some((member) => isFamiliar(member, other)));
  return [...lost, ...strange.map((other) => `${at} may now be ${nameOf(other)}`)];
}

/** Returns the alternatives that a shape allows, each with one type and at most one value. */
function membersOf(description, shape) {
  if (shape.$ref)
    return membersOf(description, description.named[shape.$ref]).map((member) => ({
      ...member,
      name: shape.$ref,
    }));
  if (shape.anyOf) return shape.anyOf.flatMap((member) => membersOf(description, member));
  if (shape.enum) return shape.enum.map((value) => ({ type: typeof value, value }));
  return [shape.type ?? "unknown"].flat().map((type) => ({ ...shape, type }));
}

function standsFor(was, now, way) {
  if (was.type === now.type && was.value === now.value) return true;
  if (way === "in") return covers(now, was);
  return was.value === undefined && covers(was, now);
}

function covers(wide, narrow) {
  const sameType = wide.type === narrow.type || (wide.type === "number" && narrow.type === "integer");
  return wide.type === "unknown" || (sameType && wide.value === undefined);
}

// An output may gain values, such as a new error code, but not values of another type.
function isFamiliar(was, now) {
  return covers(was, now) || (was.type === now.type && now.value !== undefined);
}

// A named type is compared only once, and its breaks are reported under its name.
function breaksOnce(sides, was, now, given, at) {
  const way = HANDED_BACK.includes(was.name) ? "out" : given;
  if (way === "in") sides.taken.add(was.name);
  if (!now.name || !/^[A-Z]/.test(was.name ?? "")) return breaksWithin(sides, was, now, way, at);
  const pair = `${was.name} ${now.name} ${way}`;
  if (sides.compared.has(pair)) return sides.compared.get(pair);
  // A recursive type, such as JSON, reaches itself while it is being compared. This empty entry ends the
  // recursion.
  sides.compared.set(pair, []);
  return sides.compared.set(pair, breaksWithin(sides, was, now, way, was.name)).get(pair);
}

function breaksWithin(sides, was, now, way, at) {
  if (now.type === "unknown") return [];
  const inside = (part, partWay, path) =>
    was[part] ? breaksIn(sides, was[part], now[part] ?? {}, partWay, path) : [];
  return [
    ...breaksInFields(sides, was, now, way, at),
    ...inside("items", way, `${at}[]`),
    ...inside("takes", way === "in" ? "out" : "in", `${at}(…)`),
    ...inside("gives", way, `${at}()`),
    ...changedLimits(was, now, way).map((limit) => `${at} has another ${limit}`),
  ];
}

function breaksInFields(sides, was, now, way, at) {
  const lost = Object.entries(was.properties ?? {}).flatMap(([field, shape]) => {
    const kept = now.properties?.[field];
    return kept ? breaksIn(sides, shape, kept, way, `${at}.${field}`) : [`${at}.${field} is gone`];
  });
  const onlyIn = (one, other) => (one.required ?? []).filter((field) => !other.required?.includes(field));
  if (way === "in") return [...lost, ...onlyIn(now, was).map((field) => `${at}.${field} is now required`)];
  const loosened = onlyIn(was, now).filter((field) => now.properties?.[field]);
  return [...lost, ...loosened.map((field) => `${at}.${field} may now be missing`)];
}

function changedLimits(was, now, way) {
  const [narrow, wide] = way === "in" ? [was, now] : [now, was];
  return [
    ...FLOORS.filter((limit) => wide[limit] > (narrow[limit] ?? -Infinity)),
    ...CEILINGS.filter((limit) => wide[limit] < (narrow[limit] ?? Infinity)),
    ...["pattern", "format"].filter((limit) => wide[limit] && wide[limit] !== narrow[limit]),
    ...(narrow.readOnly && !wide.readOnly ? ["readOnly"] : []),
  ];
}

function nameOf({ type, value }) {
  return value === undefined ? type : JSON.stringify(value);
}

/** Builds an object's shape from entries of [name, shape, isRequired]. */
export function objectOf(fields) {
  const required = fields.filter(([, , isRequired]) => isRequired).map(([name]) => name);
  const properties = Object.fromEntries(fields);
  return required.length > 0 ? { type: "object", properties, required } : { type: "object", properties };
}

export function functionOf(parameters, gives = undefined) {
  return { type: "function", takes: objectOf(parameters), gives };
}
