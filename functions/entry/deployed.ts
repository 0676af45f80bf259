// The services of a deployed Lambda, built from the environment variables that the stack gives it.

import { signInFrom } from "../access/sign-in.ts";
import { addressesIn, RUNTIME, required, type Services } from "../services.ts";
import { connect, DEPLOYED_CLIENT_CONFIG, prime } from "../table/dynamo.ts";

export async function deployedServices(env: NodeJS.ProcessEnv): Promise<Services> {
  const services = {
    ...RUNTIME,
    ...addressesIn(env),
    dynamo: connect(DEPLOYED_CLIENT_CONFIG),
    tableName: required(env, "TABLE_NAME"),
    retentionDays: env.RETENTION_DAYS ? Number(env.RETENTION_DAYS) : undefined,
    operatorSecretHash: env.OPERATOR_SECRET_HASH,
    raisesEvents: env.RAISES_EVENTS === "true",
    signIn: signInFrom(env.SIGN_IN_ISSUER, env.SIGN_IN_AUDIENCE),
  };
  await prime(services);
  return services;
}
