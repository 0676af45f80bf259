// The options of a deployment, with their defaults and their validation.

import * as v from "valibot";

export interface PinfallOptions {
  /**
   * Requests a second on each route. A route that reads a whole floor, series or season gets a tenth. @default
   * 100
   */
  readonly rateLimit?: number;
  /** @default twice rateLimit */
  readonly burstLimit?: number;
  /** Requests a second on each route that creates something. @default 5, or rateLimit if that is lower */
  readonly createRateLimit?: number;
  /** @default four times createRateLimit, or burstLimit if that is lower */
  readonly createBurstLimit?: number;
  /** The origins whose pages may call the API. @default any */
  readonly allowedOrigins?: readonly string[];
  /** A custom domain. It needs certificateArn. */
  readonly domainName?: string;
  /** An ACM certificate for domainName, in the stack's region. */
  readonly certificateArn?: string;
  /** The Route 53 zone in which to point domainName at the API. @default you make the DNS record */
  readonly hostedZoneId?: string;
  /** Days from its creation until a game expires. @default never */
  readonly retentionDays?: number;
  /** Whether to create alarms on errors. AWS bills for them monthly. @default false */
  readonly alarms?: boolean;
  /** The email address that alarms are sent to. It needs alarms. */
  readonly alarmEmail?: string;
  /** If set, creating anything requires a JWT from this issuer. It needs jwtAudience. */
  readonly jwtIssuer?: string;
  readonly jwtAudience?: readonly string[];
  /** The OpenID Connect issuer whose JWTs sign people in to accounts. @default jwtIssuer */
  readonly signInIssuer?: string;
  /** @default jwtAudience */
  readonly signInAudience?: readonly string[];
  /** If set, creating anything requires the secret that has this SHA-256, in hex. */
  readonly operatorSecretHash?: string;
}

export interface Throttle {
  readonly rateLimit: number;
  readonly burstLimit: number;
}

export function throttleOf({
  rateLimit = 100,
  burstLimit = Math.ceil(2 * rateLimit),
}: PinfallOptions): Throttle {
  return { rateLimit, burstLimit };
}

export function createThrottleOf(options: PinfallOptions): Throttle {
  const general = throttleOf(options);
  const rateLimit = options.createRateLimit ?? Math.min(5, general.rateLimit);
  return {
    rateLimit,
    burstLimit: options.createBurstLimit ?? Math.min(Math.ceil(4 * rateLimit), general.burstLimit),
  };
}

const RATE = v.message(v.pipe(v.number(), v.finite(), v.gtValue(0)), "must be a number above 0");
const COUNT = v.message(v.pipe(v.number(), v.safeInteger(), v.minValue(1)), "must be a whole number from 1");
const ORIGIN = matching(
  /^(\*|https?:\/\/[^/\s]+)$/i,
  "must be origins such as https://example.com, or *. API Gateway takes no scheme but http and https",
);
const LIST = "must be a list that is not empty";
const ISSUER = matching(/^https:\/\/\S+$/, "must be an https URL");
const AUDIENCE = v.pipe(v.array(matching(/\S/, LIST), LIST), v.nonEmpty(LIST));

export const OPTION_SCHEMAS = {
  rateLimit: RATE,
  burstLimit: COUNT,
  createRateLimit: RATE,
  createBurstLimit: COUNT,
  allowedOrigins: v.pipe(v.array(ORIGIN, LIST), v.nonEmpty(LIST)),
  domainName: matching(/^[^\s/:]+$/, "must be a host name such as scores.example.com"),
  certificateArn: matching(/^arn:/, "must be an ARN"),
  hostedZoneId: matching(/^[A-Z\d]+$/, "must be a zone's id"),
  retentionDays: v.pipe(COUNT, v.maxValue(36_500, "must be at most 36500")),
  alarms: v.boolean("must be true or false"),
  alarmEmail: matching(/^\S+@\S+$/, "must be an email address"),
  jwtIssuer: ISSUER,
  jwtAudience: AUDIENCE,
  signInIssuer: ISSUER,
  signInAudience: AUDIENCE,
  operatorSecretHash: matching(/^[\da-f]{64}$/i, "must be the secret's SHA-256 in hex, not the secret"),
} satisfies Record<keyof PinfallOptions, v.GenericSchema>;

const REQUIRED_TOGETHER: readonly (readonly [keyof PinfallOptions, keyof PinfallOptions])[] = [
  ["domainName", "certificateArn"],
  ["certificateArn", "domainName"],
  ["hostedZoneId", "domainName"],
  ["alarmEmail", "alarms"],
  ["jwtIssuer", "jwtAudience"],
  ["jwtAudience", "jwtIssuer"],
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
