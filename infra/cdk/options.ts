// The options of a deployment, with their defaults and their validation.

import * as v from "valibot";
import { MAX_TABLE_UNITS } from "./throttles.ts";

export interface PinfallOptions {
  /** Multiplies every default rate, and the table's maximum. 1 is enough for an alley of 48 lanes. @default 1 */
  readonly scale?: number;
  /**
   * Requests a second on each route, in place of the default rates. A route that reads a whole floor, series or season
   * gets a tenth. @default a rate for each kind of route
   */
  readonly rateLimit?: number;
  /** @default twice rateLimit if that is given, and otherwise a burst for each kind of route */
  readonly burstLimit?: number;
  /** Requests a second on each route that creates something. @default with rateLimit, the lower of that and 5 */
  readonly createRateLimit?: number;
  /** @default with either rate, four times createRateLimit, or burstLimit if that is lower */
  readonly createBurstLimit?: number;
  /** The most read units a second that the table serves. @default 3000, growing with the throttles */
  readonly tableReadLimit?: number;
  /** The most write units a second that the table takes. @default 500, growing with the throttles */
  readonly tableWriteLimit?: number;
  /** Whether to answer every request with 429, as during a restore. @default false */
  readonly closed?: boolean;
  /** The origins whose pages may call the API. @default any */
  readonly allowedOrigins?: readonly string[];
  /** A custom domain. It needs certificateArn. */
  readonly domainName?: string;
  /** An ACM certificate for domainName, in the stack's region or, with cdn, in us-east-1. */
  readonly certificateArn?: string;
  /** The Route 53 zone in which to point domainName at the API. @default you make the DNS record */
  readonly hostedZoneId?: string;
  /** Days from its creation until a game expires. @default never */
  readonly retentionDays?: number;
  /** Whether to create alarms on errors, throttling and delays. AWS bills for them monthly. @default with alarmEmail */
  readonly alarms?: boolean;
  /** The email address that alarms and the budget's alerts are sent to. */
  readonly alarmEmail?: string;
  /** US dollars a month for the whole AWS account, past which alarmEmail gets an alert. @default 20 */
  readonly monthlyBudget?: number;
  /** If set, creating anything requires a JWT from this issuer. It needs jwtAudience. */
  readonly jwtIssuer?: string;
  readonly jwtAudience?: readonly string[];
  /** The OpenID Connect issuer whose JWTs sign people in to accounts. @default jwtIssuer */
  readonly signInIssuer?: string;
  /** @default jwtAudience */
  readonly signInAudience?: readonly string[];
  /** If set, creating anything requires the secret that has this SHA-256, in hex. */
  readonly operatorSecretHash?: string;
  /** The https URL that events are posted to. It needs webhookSecretParameter. */
  readonly webhookUrl?: string;
  /** The name of the SSM secure string that holds the webhook's secret, which is `whsec_` and base64. */
  readonly webhookSecretParameter?: string;
  /** An EventBridge bus in the stack's account and region, which events are put on. */
  readonly eventBusName?: string;
  /** Whether to put CloudFront in front, and refuse requests that go around it. @default false */
  readonly cdn?: boolean;
  /** The ARN of a WAF web ACL for CloudFront, which can limit each caller. It needs cdn. */
  readonly webAclArn?: string;
}

const RATE = v.message(v.pipe(v.number(), v.finite(), v.gtValue(0)), "must be a number above 0");
const COUNT = v.message(v.pipe(v.number(), v.safeInteger(), v.minValue(1)), "must be a whole number from 1");
const UNITS = v.pipe(COUNT, v.maxValue(MAX_TABLE_UNITS, `must be at most ${MAX_TABLE_UNITS}`));
const SWITCH = v.boolean("must be true or false");
const ORIGIN = matching(
  /^(\*|https?:\/\/[^/\s]+)$/i,
  "must be origins such as https://example.com, or *. API Gateway takes no scheme but http and https",
);
const LIST = "must be a list that is not empty";
const ISSUER = matching(/^https:\/\/\S+$/, "must be an https URL");
const AUDIENCE = v.pipe(v.array(matching(/\S/, LIST), LIST), v.nonEmpty(LIST));

export const OPTION_SCHEMAS = {
  // At 20, the WebSocket's throttle reaches the 10,000 a second that API Gateway allows an account.
  scale: v.pipe(RATE, v.maxValue(20, "must be at most 20. For more traffic than that, give rateLimit")),
  rateLimit: RATE,
  burstLimit: COUNT,
  createRateLimit: RATE,
  createBurstLimit: COUNT,
  tableReadLimit: UNITS,
  tableWriteLimit: UNITS,
  closed: SWITCH,
  allowedOrigins: v.pipe(v.array(ORIGIN, LIST), v.nonEmpty(LIST)),
  domainName: matching(/^[^\s/:]+$/, "must be a host name such as scores.example.com"),
  certificateArn: matching(/^arn:/, "must be an ARN"),
  hostedZoneId: matching(/^[A-Z\d]+$/, "must be a zone's id"),
  retentionDays: v.pipe(COUNT, v.maxValue(36_500, "must be at most 36500")),
  alarms: SWITCH,
  alarmEmail: matching(/^\S+@\S+$/, "must be an email address"),
  monthlyBudget: RATE,
  jwtIssuer: ISSUER,
  jwtAudience: AUDIENCE,
  signInIssuer: ISSUER,
  signInAudience: AUDIENCE,
  operatorSecretHash: matching(/^[\da-f]{64}$/i, "must be the secret's SHA-256 in hex, not the secret"),
  webhookUrl: matching(/^https:\/\/[^\s/@]+(\/\S*)?$/i, "must be an https URL, with no user name or password"),
  webhookSecretParameter: matching(
    /^(?!whsec_)([\w.-]+|(\/[\w.-]+)+)$/,
    "must be the name of an SSM parameter, and not the secret or an ARN. A name with slashes starts with one, as /pinfall/webhook-secret does",
  ),
  eventBusName: matching(/^[\w./-]{1,256}$/, "must be a bus's name, such as pinfall, and not its ARN"),
  cdn: SWITCH,
  webAclArn: matching(
    /^arn:[\w-]+:wafv2:us-east-1:\d{12}:global\/webacl\/\S+$/,
    "must be the ARN, without quotes, of a web ACL that was made in us-east-1, with the scope CLOUDFRONT",
  ),
} satisfies Record<keyof PinfallOptions, v.GenericSchema>;

const REQUIRED_TOGETHER: readonly (readonly [keyof PinfallOptions, keyof PinfallOptions])[] = [
  ["domainName", "certificateArn"],
  ["certificateArn", "domainName"],
  ["hostedZoneId", "domainName"],
  ["monthlyBudget", "alarmEmail"],
  ["jwtIssuer", "jwtAudience"],
  ["jwtAudience", "jwtIssuer"],
  ["webhookUrl", "webhookSecretParameter"],
  ["webhookSecretParameter", "webhookUrl"],
  ["webAclArn", "cdn"],
];

export function checkOptions(options: PinfallOptions): void {
  const issue = v.safeParse(v.partial(v.strictObject(OPTION_SCHEMAS, "is not one of Pinfall's")), options)
    .issues?.[0];
  if (issue) throw new Error(`The option ${String(issue.path?.[0].key)} ${issue.message}.`);
  const unmet = REQUIRED_TOGETHER.find(([given, needed]) => options[given] && !options[needed]);
  if (unmet) throw new Error(`The option ${unmet[0]} needs ${unmet[1]} too.`);
  if (!options.jwtIssuer && !options.signInIssuer !== !options.signInAudience)
    throw new Error(
      "The options signInIssuer and signInAudience each need the other, unless jwtIssuer is given.",
    );
  if (options.cdn && /^arn:[\w-]+:acm:(?!us-east-1:)[\w-]+:/.test(options.certificateArn ?? ""))
    throw new Error(
      "With cdn, the option certificateArn must be a certificate in us-east-1, as CloudFront takes no other.",
    );
  if (options.scale && options.rateLimit)
    throw new Error(
      "Choose scale or rateLimit. The one multiplies the default rates, and the other replaces them.",
    );
  if (options.jwtIssuer && options.operatorSecretHash) {
    throw new Error("Choose jwtIssuer or operatorSecretHash. Both would need the one Authorization header.");
  }
}

// A value that comes from another construct is a placeholder until deployment, so it is accepted unchecked.
function matching(pattern: RegExp, message: string): v.GenericSchema<string> {
  return v.pipe(
    v.string(message),
    v.check((text) => pattern.test(text) || text.includes("${Token["), message),
  );
}
