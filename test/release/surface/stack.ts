// Describes the parts of a stack that an update must keep: one line for each resource that must not be
// replaced, and one for each output.

// CloudFormation replaces a resource if its logical id changes, or the value of one of these properties.
const IDENTITIES = {
  "AWS::DynamoDB::Table": ["KeySchema", "StreamSpecification", "TableName"],
  "AWS::ApiGatewayV2::Api": ["ProtocolType"],
  "AWS::ApiGatewayV2::Stage": ["ApiId", "StageName"],
  "AWS::ApiGatewayV2::Route": ["ApiId", "RouteKey"],
  "AWS::ApiGatewayV2::DomainName": ["DomainName"],
  "AWS::ApiGatewayV2::ApiMapping": [],
  "AWS::Route53::RecordSet": ["Name", "Type"],
};

export function describeStack({ stackName, template }) {
  const resources = Object.entries(template.Resources)
    .filter(([, { Type }]) => Type in IDENTITIES)
    .map(([id, { Type, Properties }]) => {
      const identity = IDENTITIES[Type].map((name) => Properties[name]?.Ref ?? Properties[name]);
      return `${id} ${Type.split("::")[2]} ${JSON.stringify(identity).replaceAll('"', "")}`;
    });
  return [`Stack ${stackName}`, ...resources, ...Object.keys(template.Outputs).map((name) => `Output ${name}`)];
}
