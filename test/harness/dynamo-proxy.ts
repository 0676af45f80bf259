// A proxy between the SDK and a DynamoDB server, which records each call and can make it fail.

import { Agent, createServer, request as httpRequest } from "node:http";
import { listen } from "../../infra/local/listen.ts";

const JSON_TYPE = { "content-type": "application/x-amz-json-1.0" };
const REFUSALS = {
  throttle: [400, "ProvisionedThroughputExceededException"],
  deny: [400, "AccessDeniedException"],
  fail: [500, "InternalServerError"],
};

/**
 * The proxy calls `proxy.fault(call)` for each call. It may return "drop-request", "drop-reply", "hang",
 * "stall", "throttle", "deny" or "fail". `proxy.onRecord` gets a stream record for each put or update that the
 * database really made.
 * The local stream makes calls of its own, which no Lambda function would. Those go to `proxy.stream.calls` and
 * `proxy.stream.fault` instead.
 */
export async function startDynamoProxy(target) {
  const noFaults = () => ({ calls: [], fault: () => {} });
  const proxy = { reset: () => Object.assign(proxy, noFaults(), { stream: noFaults() }) };
  proxy.reset();
  const agent = new Agent({ keepAlive: true });
  let sequence = 0;

  async function pass(request, response) {
    const call = {
      operation: request.headers["x-amz-target"].split(".")[1],
      accessKey: /Credential=(\w+)/.exec(request.headers.authorization)[1],
      input: JSON.parse(await text(request)),
    };
    const side = call.accessKey === "stream" ? proxy.stream : proxy;
    side.calls?.push(call);
    const fault = await side.fault(call);
    if (fault === "hang") return;
    if (fault === "stall") return response.writeHead(200, JSON_TYPE).write("{");
    if (fault === "drop-request") return response.destroy();
    if (fault in REFUSALS) return refuse(response, ...REFUSALS[fault]);
    const updating = call.operation === "UpdateItem";
    const { status, body } = await forward(
      request,
      updating ? { ...call.input, ReturnValues: "ALL_NEW" } : call.input,
    );
    call.status = status;
    const NewImage = status === 200 && (updating ? JSON.parse(body).Attributes : call.input.Item);
    if (NewImage) proxy.onRecord?.({ dynamodb: { NewImage, SequenceNumber: String(++sequence) } });
    if (fault === "drop-reply") return response.destroy();
    response
      .writeHead(status, JSON_TYPE)
      .end(updating && status === 200 && !call.input.ReturnValues ? "{}" : body);
  }

  function forward({ headers: { host, connection, "content-length": length, ...headers } }, input) {
    return new Promise((resolve, reject) => {
      httpRequest(target, { method: "POST", headers, agent }, (reply) =>
        text(reply).then((body) => resolve({ status: reply.statusCode, body }), reject),
      )
        .on("error", reject)
        .end(JSON.stringify(input));
    });
  }

  const server = createServer({ keepAliveTimeout: 0 }, (request, response) =>
    pass(request, response).catch(() => response.destroy()),
  );
  return Object.assign(proxy, await listen(server, 0, "127.0.0.1"));
}

/** Returns a `proxy.fault` function that applies `fault` to the first `times` calls of `operation`. */
export function first(times, operation, fault) {
  let seen = 0;
  return (call) => (call.operation === operation && seen++ < times ? fault : undefined);
}

function refuse(response, status, type) {
  response.writeHead(status, JSON_TYPE);
  response.end(
    JSON.stringify({ __type: `com.amazonaws.dynamodb.v20120810#${type}`, message: "arn:aws:secret-detail" }),
  );
}

// `text` from node:stream/consumers is several times slower, which shows in a long run under faults.
function text(stream) {
  return new Promise((resolve, reject) => {
    const chunks = [];
    stream
      .on("data", (chunk) => chunks.push(chunk))
      .on("error", reject)
      .on("end", () => resolve(String(Buffer.concat(chunks))));
  });
}
