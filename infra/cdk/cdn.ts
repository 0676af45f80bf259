// The optional CloudFront distribution in front of the HTTP API. It caches the page's files, and can have a web ACL that
// limits each caller.
//
// Two things stop a caller from going around it:
//
// - CloudFront uses a stage of its own, whose name callers never see, and the `$default` stage is closed. Throttles belong
//   to a stage, so requests to the API's own address cannot use up the throttles of CloudFront's stage.
// - CloudFront adds a secret header, and the functions refuse a request without it.

import { Duration, Fn, Stack, Validations } from "aws-cdk-lib";
import type { HttpApi } from "aws-cdk-lib/aws-apigatewayv2";
import { Certificate } from "aws-cdk-lib/aws-certificatemanager";
import * as cloudfront from "aws-cdk-lib/aws-cloudfront";
import { HttpOrigin } from "aws-cdk-lib/aws-cloudfront-origins";
import type { ILogGroup } from "aws-cdk-lib/aws-logs";
import { CloudFrontTarget } from "aws-cdk-lib/aws-route53-targets";
import { Secret } from "aws-cdk-lib/aws-secretsmanager";
import type { Construct } from "constructs";
import { CDN_HEADER } from "../../functions/http/gateway.ts";
import type { LambdaName } from "../../functions/http/route.ts";
import { ASSETS, PAGE_FILES } from "../../functions/page/contract.ts";
import type { Functions } from "./functions.ts";
import { createRecord, createStage } from "./http-api.ts";
import type { PinfallOptions } from "./options.ts";

export interface Cdn {
  readonly distribution: cloudfront.Distribution;
  /** The name of the API's stage that CloudFront calls. */
  readonly stageName: string;
  /** The value of `CDN_HEADER`, which CloudFormation fills in when it deploys. */
  readonly secret: string;
}

// The page's files that have a fixed name are marked `no-cache`, and CloudFront keeps them this long anyway. So after a
// deploy it may serve the old page for this long, but a flood of visits reaches the API only a few times a minute.
const SHORTEST_CACHING = Duration.seconds(10);

// Even with caching off, CloudFront would keep these errors for 10 seconds. A game would then be missing just after its creation.
const CACHEABLE_ERRORS = [400, 403, 404, 405, 414, 500, 501, 502, 503, 504];

const HTTP_FUNCTIONS = ["create", "read", "change", "desk", "stateless", "page"] satisfies (
  | LambdaName
  | "page"
)[];

const EXCEPTIONS = [
  { id: "AwsSolutions-CFR1", reason: "People bowl in every country. A web ACL can restrict them." },
  {
    id: "AwsSolutions-CFR3",
    reason: "CloudFront's log has paths, and a game's id is enough to read the game. The API logs routes.",
  },
];
const WITHOUT_ACL = {
  id: "AwsSolutions-CFR2",
  reason: "A web ACL bills by the month, so the operator chooses, with webAclArn.",
};
const WITHOUT_DOMAIN = {
  id: "AwsSolutions-CFR4",
  reason: "CloudFront's own certificate has a fixed TLS policy. With domainName it is TLS 1.2.",
};

export function createCdn(scope: Construct, api: HttpApi, options: PinfallOptions): Cdn {
  const { stackId, region, urlSuffix } = Stack.of(scope);
  // A stack's id ends with a random UUID, which stays the same from one deploy to the next.
  const stageName = Fn.select(2, Fn.split("/", stackId));
  const secret = createSecret(scope);
  const origin = new HttpOrigin(`${api.apiId}.execute-api.${region}.${urlSuffix}`, {
    originPath: `/${stageName}`,
    customHeaders: { [CDN_HEADER]: secret },
    originSslProtocols: [cloudfront.OriginSslPolicy.TLS_V1_2],
  });
  const distribution = createDistribution(scope, origin, options);
  // Asking for the zone's id adds a mapping to the template, which would be unused without a record.
  if (options.hostedZoneId)
    createRecord(scope, options, {
      dnsName: distribution.distributionDomainName,
      hostedZoneId: CloudFrontTarget.getHostedZoneId(scope),
    });
  return { distribution, stageName, secret };
}

/** Opens the API to CloudFront, and closes it to everybody else. Returns the target for a custom domain's DNS record. */
export function serveThroughCdn(
  api: HttpApi,
  { distribution, stageName, secret }: Cdn,
  functions: Functions,
  accessLogs: ILogGroup,
  options: PinfallOptions,
): string | undefined {
  for (const name of HTTP_FUNCTIONS) functions[name].addEnvironment("CDN_SECRET", secret);
  createStage(api, accessLogs, options, stageName);
  createStage(api, accessLogs, { closed: true });
  return options.domainName && distribution.distributionDomainName;
}

function createDistribution(
  scope: Construct,
  origin: HttpOrigin,
  options: PinfallOptions,
): cloudfront.Distribution {
  const { domainName, certificateArn, webAclArn } = options;
  const distribution = new cloudfront.Distribution(scope, "Cdn", {
    defaultBehavior: apiBehavior(origin),
    additionalBehaviors: pageBehaviors(scope, origin),
    errorResponses: CACHEABLE_ERRORS.map((httpStatus) => ({ httpStatus, ttl: Duration.seconds(0) })),
    httpVersion: cloudfront.HttpVersion.HTTP2_AND_3,
    webAclId: webAclArn,
    domainNames: domainName ? [domainName] : undefined,
    certificate: certificateArn
      ? Certificate.fromCertificateArn(scope, "Certificate", certificateArn)
      : undefined,
  });
  Validations.of(distribution).acknowledge(
    ...EXCEPTIONS,
    ...(webAclArn ? [] : [WITHOUT_ACL]),
    ...(domainName ? [] : [WITHOUT_DOMAIN]),
  );
  return distribution;
}

function createSecret(scope: Construct): string {
  const secret = new Secret(scope, "CdnSecret", {
    generateSecretString: { excludePunctuation: true, passwordLength: 40 },
  });
  const reason =
    "It is read only at a deploy, and never leaves AWS. Rotating it would change nothing that is running.";
  Validations.of(secret).acknowledge({ id: "AwsSolutions-SMG4", reason });
  return secret.secretValue.unsafeUnwrap();
}

function apiBehavior(origin: HttpOrigin): cloudfront.BehaviorOptions {
  return {
    origin,
    // A redirect would come too late for a token that had been sent in the clear, and would hide the mistake.
    viewerProtocolPolicy: cloudfront.ViewerProtocolPolicy.HTTPS_ONLY,
    allowedMethods: cloudfront.AllowedMethods.ALLOW_ALL,
    cachePolicy: cloudfront.CachePolicy.CACHING_DISABLED,
    // This passes on Authorization, cookies and the query. API Gateway needs its own name as the Host.
    originRequestPolicy: cloudfront.OriginRequestPolicy.ALL_VIEWER_EXCEPT_HOST_HEADER,
    compress: false,
  };
}

// The query is not in the cache's key, so a caller cannot get past the cache by making one up.
function pageBehaviors(scope: Construct, origin: HttpOrigin): Record<string, cloudfront.BehaviorOptions> {
  const cachePolicy = new cloudfront.CachePolicy(scope, "PageCaching", {
    minTtl: SHORTEST_CACHING,
    defaultTtl: SHORTEST_CACHING,
    maxTtl: Duration.days(365),
    enableAcceptEncodingBrotli: true,
    enableAcceptEncodingGzip: true,
  });
  const behavior = {
    origin,
    cachePolicy,
    viewerProtocolPolicy: cloudfront.ViewerProtocolPolicy.REDIRECT_TO_HTTPS,
    compress: false,
  };
  return Object.fromEntries(
    [`/${ASSETS}/*`, ...PAGE_FILES.map(({ path }) => path)].map((path) => [path, behavior]),
  );
}
