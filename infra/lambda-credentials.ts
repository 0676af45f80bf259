// Takes the place of the SDK's chain of credential providers in the functions' bundles. Lambda gives a function its
// role's credentials in environment variables, so the providers for SSO, STS, files and EC2 would never be used.

export { fromEnv as defaultProvider } from "@aws-sdk/credential-provider-env";
