import { getJson, type HttpHeaders, isSuccess, type Transport } from '../http.ts';
import { at, isObject, type JsonObject, objectAt, parseJson, stringAt } from '../json.ts';
import { enveloped } from './bare-profile.ts';
import { metaIn, outcomeIn, resultTextIn, toolCallOf } from './mcp.ts';
import { type McpPost, mcpClient, type RpcAnswer } from './mcp-client.ts';
import { OPERATIONS, type UcpRequest } from './operations.ts';
import { endpointOf } from './profile.ts';
import { type Agreement, agree, type Preference } from './releases/choose.ts';
import { BASE_RELEASE } from './releases/index.ts';
import { type RestCaller, restHeaders, restRequest } from './rest.ts';

export interface UcpAnswer {
  status: number;
  body: unknown;
}

export interface BusinessClient {
  /** The release to speak, and the business's profile for it. It is worked out once. */
  agreement(): Promise<Agreement>;
  /** Calls the business over REST or MCP, as the platform whose profile is at `profileUrl`. */
  call(request: UcpRequest, profileUrl: string, headers?: HttpHeaders): Promise<UcpAnswer>;
}

export interface ClientOptions {
  preference?: Preference;
  /** The binding to use where the business offers both. The default is REST. */
  binding?: 'rest' | 'mcp';
}

const BAD_GATEWAY = 502;

/** What REST would have answered. MCP's SDKs send a failure with 200, and it must not be taken for the resource. */
function answerOverMcp({ status, body }: RpcAnswer): UcpAnswer {
  const outcome = outcomeIn(body);
  if (outcome) return { status, body: outcome.value };
  const content = stringAt(body, 'error', 'message') ?? resultTextIn(body);
  // A gateway may refuse a request without speaking JSON-RPC.
  const error = at(body, 'jsonrpc') === undefined ? body : { content, ...objectAt(body, 'error', 'data') };
  return { status: isSuccess(status) ? BAD_GATEWAY : status, body: error };
}

/** A client that knows only where the business's profile is, and finds the rest there. */
export function businessClient(
  businessProfileUrl: string,
  transport: Transport,
  { preference = { preferred: BASE_RELEASE }, binding }: ClientOptions = {},
): BusinessClient {
  const mcp = mcpClient({ clientInfo: { name: 'seamline-merchant', version: '1' } });
  let fetched: Promise<Agreement> | undefined;

  async function fetchProfile(url: string): Promise<JsonObject> {
    const { status, body } = await transport(getJson(url));
    const document = parseJson(body);
    if (isSuccess(status) && isObject(document)) return enveloped(document);
    throw new Error(`${url} answered ${status} and no UCP profile.`);
  }

  function agreement(): Promise<Agreement> {
    fetched ??= fetchProfile(businessProfileUrl)
      .then((root) => agree(root, fetchProfile, preference))
      .catch((error: unknown) => {
        fetched = undefined;
        throw error;
      });
    return fetched;
  }

  async function overMcp(request: UcpRequest, { endpoint, profileUrl, headers }: RestCaller): Promise<UcpAnswer> {
    const posting =
      (given: HttpHeaders): McpPost =>
      (body, own) =>
        transport({
          method: 'POST',
          url: endpoint,
          headers: { ...restHeaders(profileUrl, false), ...given, ...own },
          body,
        });
    const stated = { ...restHeaders(profileUrl, OPERATIONS[request.operation].writes), ...headers };
    // One session serves every buyer, so it is opened without what belongs to this one, or to this call.
    const { authorization: _buyer, 'idempotency-key': _key, ...shared } = headers ?? {};
    const by = { post: posting(stated), prepare: posting(shared) };
    return answerOverMcp(await mcp('tools/call', toolCallOf(request, metaIn(stated)), by));
  }

  return {
    agreement,
    async call(request, profileUrl, headers) {
      const { profile } = await agreement();
      const [endpoint, mcpEndpoint] = [endpointOf(profile, 'rest'), endpointOf(profile, 'mcp')];
      if (mcpEndpoint && (binding === 'mcp' || !endpoint))
        return overMcp(request, { endpoint: mcpEndpoint, profileUrl, headers });
      if (!endpoint) throw new Error(`The profile at ${businessProfileUrl} offers neither a REST nor an MCP endpoint.`);
      const { status, body } = await transport(restRequest(request, { endpoint, profileUrl, headers }));
      return { status, body: parseJson(body) };
    },
  };
}
