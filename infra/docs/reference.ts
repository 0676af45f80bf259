// Renders the OpenAPI document as the Markdown pages of the manual's API reference.

export const REFERENCE_FOLDER = "docs/reference/api";

/** The parts of the OpenAPI document that the reference shows. */
export interface OpenApiDocument {
  readonly tags: readonly Tag[];
  readonly paths: Readonly<Record<string, Readonly<Record<string, Operation>>>>;
  readonly webhooks: Readonly<Record<string, { readonly post: Operation }>>;
  readonly components: {
    readonly schemas: Readonly<Record<string, Schema>>;
    readonly parameters: Readonly<Record<string, Parameter>>;
  };
}

interface Tag {
  readonly name: string;
  readonly description: string;
}

interface Operation {
  readonly operationId: string;
  readonly tags: readonly string[];
  readonly summary: string;
  /** Each entry is one credential that is accepted. An empty entry means that none is needed. */
  readonly security: readonly object[];
  readonly parameters: readonly (Parameter | { readonly $ref: string })[];
  readonly requestBody?: { readonly required: boolean; readonly content: Content };
  readonly responses: Readonly<Record<string, OperationResponse>>;
}

interface DocumentedRoute extends Operation {
  readonly method: string;
  readonly path: string;
}

interface Parameter {
  readonly name: string;
  readonly in: string;
  readonly description?: string;
  readonly schema: Schema;
}

interface OperationResponse {
  readonly description: string;
  readonly content?: Content;
  readonly "x-codes"?: readonly string[];
}

/** A body's schema and example, by media type. */
type Content = Readonly<Record<string, { readonly schema: Schema; readonly example?: object }>>;

interface Schema {
  readonly $ref?: string;
  readonly type?: string | readonly string[];
  readonly format?: string;
  readonly description?: string;
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly required?: readonly string[];
  readonly items?: Schema;
  readonly enum?: readonly unknown[];
  readonly "x-extensible-enum"?: readonly unknown[];
  readonly minimum?: number;
  readonly maximum?: number;
  readonly minItems?: number;
  readonly maxItems?: number;
}

const NOTICE = "<!-- Generated from the OpenAPI document by `npm run docs`. Do not edit. -->";
const METHOD_ORDER = ["POST", "GET", "PUT", "PATCH", "DELETE"];
const TOKENS_PAGE = "../../developer/tokens.md";
const ERRORS_LINK = "[Errors](../../developer/retries-and-errors.md#error-codes)";

/**
 * The document has one scheme for all of these tokens. The path's first noun says which of them a route takes.
 */
const TOKEN_BY_NOUN: Readonly<Record<string, string>> = {
  games: `a credential that [allows this in the game](${TOKENS_PAGE}#who-may-change-a-game)`,
  cslam: "the game's `token`, or its `scorerToken` for anything but deleting",
  alleys: "the alley's token",
  bowlers: "the token of the bowler's alley",
  lanes: "the lane's pinsetter token",
  leagues: "the league's token, or its alley's",
};

/** Returns the text of each page, by its file name. */
export function referencePages(document: OpenApiDocument): Record<string, string> {
  const routes = routesIn(document);
  const routesOf = (tag: Tag): DocumentedRoute[] => routes.filter(({ tags }) => tags.includes(tag.name));
  const tagPages = document.tags.map((tag) => [fileOf(tag), tagPage(document, tag, routesOf(tag))]);
  return {
    "README.md": indexPage(document.tags, routesOf),
    ...Object.fromEntries(tagPages),
    "schemas.md": schemasPage(document, routes),
  };
}

/** Sorted, so that the order in which the service declares its routes does not change the pages. */
function routesIn({ paths }: OpenApiDocument): DocumentedRoute[] {
  return Object.keys(paths)
    .toSorted()
    .flatMap((path) =>
      METHOD_ORDER.flatMap((method) => {
        const operation = paths[path]?.[method.toLowerCase()];
        return operation ? [{ ...operation, method, path }] : [];
      }),
    );
}

function indexPage(tags: readonly Tag[], routesOf: (tag: Tag) => DocumentedRoute[]): string {
  return page([
    "# API reference",
    "Every route, generated from the OpenAPI document that a running service has at `/v1/openapi.json`. " +
      "[Schemas](schemas.md) has the fields of every request, response and push. " +
      "[Games](../../developer/games.md#conventions) has the conventions that all routes share.",
    ...tags.flatMap((tag) => [`## ${tag.name}`, tag.description, routeTable(routesOf(tag), fileOf(tag))]),
  ]);
}

function tagPage(document: OpenApiDocument, tag: Tag, routes: readonly DocumentedRoute[]): string {
  return page([
    `# ${tag.name}`,
    `${tag.description} This page is part of the [API reference](README.md). A field in **bold** is required.`,
    routeTable(routes, ""),
    ...routes.flatMap((route) => routeSection(document, route)),
  ]);
}

function routeTable(routes: readonly DocumentedRoute[], file: string): string {
  const rows = routes.map(({ method, path, summary }) => [
    `[\`${method} ${path}\`](${file}#${anchorOf(summary)})`,
    summary,
  ]);
  return table(["Route", "What it does"], rows);
}

function routeSection(document: OpenApiDocument, route: DocumentedRoute): string[] {
  const facts = [
    `- **Operation:** \`${route.operationId}\``,
    `- **Who may call:** ${callersOf(route)}`,
    ...successesOf(route),
    `- **${ERRORS_LINK}:** ${errorsOf(route)}`,
  ];
  return [
    `## ${route.summary}`,
    codeBlock("http", `${route.method} ${route.path}`),
    facts.join("\n"),
    parameterTable(document, route),
    ...bodyOf(document, route),
  ];
}

function callersOf({ path, security }: DocumentedRoute): string {
  const schemes = security.flatMap((entry) => Object.keys(entry));
  if (schemes.length === 0) return path.includes("{") ? "anyone who has the id" : "anyone";
  if (schemes.includes("creator"))
    return "anyone, unless the deployment [guards creation](../../operator/deploying.md#guard-creation)";
  if (schemes.includes("token"))
    return TOKEN_BY_NOUN[path.split("/")[2] ?? ""] ?? `whoever has [the token](${TOKENS_PAGE})`;
  const isOptional = security.some((entry) => Object.keys(entry).length === 0);
  return isOptional
    ? "anyone, with or without an account's token or JWT"
    : "an account, with its token or a JWT";
}

function successesOf({ responses, summary }: DocumentedRoute): string[] {
  return Object.entries(responses)
    .filter(([status]) => Number(status) < 400)
    .map(([status, { description, content = {} }]) => {
      const bodies = Object.entries(content).map(([mediaType, { schema }]) =>
        schema.$ref ? typeOf(schema) : `\`${mediaType}\``,
      );
      // A read's response is described by the route's summary, which is already the heading.
      const sentences = [
        bodies.length > 0 && `${bodies.join(" or ")}.`,
        description !== `${summary}.` && description,
      ];
      return `- **Answer ${status}:** ${sentences.filter(Boolean).join(" ")}`;
    });
}

function errorsOf({ responses }: DocumentedRoute): string {
  return Object.entries(responses)
    .flatMap(([status, { "x-codes": codes }]) => (codes ? [`${status} ${codeList(codes.toSorted())}`] : []))
    .join("; ");
}

function parameterTable({ components }: OpenApiDocument, { parameters }: DocumentedRoute): string {
  const rows = parameters
    .flatMap((parameter) =>
      "$ref" in parameter ? (components.parameters[nameIn(parameter)] ?? []) : parameter,
    )
    .map(({ name, in: place, description, schema }) => [
      `\`${name}\``,
      place,
      typeOf(schema),
      description ?? descriptionOf(schema),
    ]);
  return table(["Parameter", "In", "Type", "Meaning"], rows);
}

function bodyOf({ components }: OpenApiDocument, { requestBody }: DocumentedRoute): string[] {
  const { schema = {}, example } = requestBody?.content["application/json"] ?? {};
  const fields = components.schemas[nameIn(schema)] ?? {};
  if (Object.keys(fields.properties ?? {}).length === 0) return [];
  return [
    `**Body:** ${typeOf(schema)}${requestBody?.required ? "" : ", optional"}. ${descriptionOf(fields)}`.trim(),
    example ? codeBlock("json", fieldPerLine(example)) : "",
    fieldTable(fields),
  ];
}

function schemasPage(
  { components: { schemas }, webhooks }: OpenApiDocument,
  routes: readonly DocumentedRoute[],
): string {
  const examples = examplesIn(routes, webhooks);
  const sections = Object.entries(schemas)
    .toSorted(([one], [other]) => one.localeCompare(other, "en"))
    .flatMap(([name, schema]) => [
      `## ${name}`,
      descriptionOf(schema),
      fieldTable(schema),
      foldedExample(examples.get(name)),
    ]);
  return page([
    "# Schemas",
    "The objects of the [API reference](README.md), in alphabetical order. " +
      "A field in **bold** is required in a request, and always present in a response. " +
      "Later releases may add fields and values to a response.",
    ...sections,
  ]);
}

/** The document keeps examples with the responses and the webhooks. Returns them by the name of their schema. */
function examplesIn(
  routes: readonly DocumentedRoute[],
  webhooks: OpenApiDocument["webhooks"],
): Map<string, object | undefined> {
  const bodies = [
    ...routes.flatMap(({ responses }) => Object.values(responses)),
    ...Object.values(webhooks).flatMap(({ post }) => post.requestBody ?? []),
  ].flatMap(({ content = {} }) => Object.values(content));
  return new Map(bodies.map(({ schema, example }) => [nameIn(schema), example]));
}

function foldedExample(example?: object): string {
  if (!example) return "";
  return `<details><summary>Example</summary>\n\n${codeBlock("json", fieldPerLine(example))}\n\n</details>`;
}

function fieldTable({ properties = {}, required = [] }: Schema): string {
  const rows = Object.entries(properties).map(([name, field]) => [
    required.includes(name) ? `**\`${name}\`**` : `\`${name}\``,
    typeOf(field),
    descriptionOf(field),
  ]);
  return table(["Field", "Type", "Meaning"], rows);
}

function typeOf(schema: Schema): string {
  if (schema.$ref) return `[${nameIn(schema)}](schemas.md#${anchorOf(nameIn(schema))})`;
  const values = schema.enum ?? schema["x-extensible-enum"];
  if (values) return codeList(values);
  if (schema.items) {
    const length = rangeOf(schema.minItems, schema.maxItems);
    return `list${length && ` (${length})`} of ${typeOf(schema.items)}`;
  }
  const range = rangeOf(schema.minimum, schema.maximum);
  return `${schema.format ?? [schema.type].flat().join(" or ")}${range && `, ${range}`}`;
}

function rangeOf(least?: number, most?: number): string {
  if (most === undefined) return least ? `${least} or more` : "";
  if (least === undefined) return `up to ${most}`;
  return least === most ? `${most}` : `${least} to ${most}`;
}

/** Drops the sentences that the type column and the opening of the schemas page already cover. */
function descriptionOf({ description = "" }: Schema): string {
  return description.replace(/^One of .*?\.(?= |$)| ?Later releases may add \w+\./g, "").trim();
}

/** Fully indented JSON would give a Game's ten frames some hundred lines. */
function fieldPerLine(example: object): string {
  const fields = Object.entries(example).map(([name, value]) => `  "${name}": ${JSON.stringify(value)}`);
  return `{\n${fields.join(",\n")}\n}`;
}

function nameIn({ $ref = "" }: Pick<Schema, "$ref">): string {
  return $ref.slice($ref.lastIndexOf("/") + 1);
}

function fileOf({ name }: Tag): string {
  return `${name.toLowerCase()}.md`;
}

/** Returns the anchor that GitHub gives to a heading. */
export function anchorOf(heading: string): string {
  return heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, "")
    .replaceAll(" ", "-");
}

function page(blocks: readonly string[]): string {
  return `${[NOTICE, ...blocks].filter(Boolean).join("\n\n")}\n`;
}

function table(headings: readonly string[], rows: readonly (readonly string[])[]): string {
  if (rows.length === 0) return "";
  return [headings, headings.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

function codeBlock(language: string, code: string): string {
  return `\`\`\`${language}\n${code}\n\`\`\``;
}

function codeList(values: readonly unknown[]): string {
  return values.map((value) => `\`${value}\``).join(", ");
}
