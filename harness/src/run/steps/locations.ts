import { isSuccess } from '@seamline/protocols/http';
import { at, listAt, parseJson, stringAt } from '@seamline/protocols/json';
import type { UcpAnswer } from '@seamline/protocols/ucp/client';
import { metaOf, outcomeIn } from '@seamline/protocols/ucp/mcp';
import { capabilitiesIn } from '@seamline/protocols/ucp/negotiate';
import { endpointOf } from '@seamline/protocols/ucp/profile';
import type { Query } from '@seamline/protocols/ucp/releases/release';
import { restHeaders } from '@seamline/protocols/ucp/rest';
import { mcpSession } from '../../assistant/channels/mcp.ts';
import { sendSigned } from '../../assistant/channels/signed-send.ts';
import { NotPermitted } from '../../testbed/target/permissions.ts';
import { input, type StepContext, type StepKind, stepKind } from './step.ts';

/** Over REST, or over MCP where the service has nothing else. */
export async function askLocations(
  { testbed, assistant }: StepContext,
  query: Query,
  body: object,
  deliberate?: boolean,
): Promise<UcpAnswer> {
  const { service, operation, path, argument } = query;
  const profile = await assistant.discovery.profile();
  const buyer = await assistant.accounts.headers();
  const profileUrl = assistant.profile.url;
  const endpoint = endpointOf(profile, 'rest', service);
  if (endpoint) {
    const headers = { ...restHeaders(profileUrl, false), 'content-type': 'application/json', ...buyer };
    const request = { method: 'POST', url: endpoint.replace(/\/$/, '') + path, headers, body: JSON.stringify(body) };
    const answer = await sendSigned(testbed, request, { deliberate });
    return { status: answer.status, body: parseJson(answer.body) };
  }
  if (!endpointOf(profile, 'mcp', service)) throw new NotPermitted(`The profile has no endpoint for ${service}.`);
  const params = { name: operation, arguments: { meta: metaOf({ profileUrl }), [argument]: body } };
  const answer = await mcpSession({ ...testbed, profile: assistant.profile }, assistant.discovery, { service })(
    'tools/call',
    params,
    { headers: buyer, deliberate },
  );
  return { ...answer, body: outcomeIn(answer.body)?.value ?? answer.body };
}

export const ucpLocations: StepKind = stepKind(
  {
    'ucp.locations': input.describe(
      "Searches the business's locations with this request and looks up what it finds, as far as the business offers either",
    ),
  },
  async ({ 'ucp.locations': request }, context) => {
    const { profile, release } = await context.assistant.discovery.agreement();
    const value: Record<string, unknown> = {};
    for (const kind of ['search', 'lookup']) {
      const name = `dev.ucp.common.location.${kind}`;
      const query = release.queries[name];
      if (!query || !at(capabilitiesIn(profile), name)) continue;
      const ids = listAt(value.search, 'locations').flatMap((one) => stringAt(one, 'id') ?? []);
      const body = kind === 'search' ? request : { ids: ids.length > 0 ? ids.slice(0, 3) : ['no-such-location'] };
      const answer = await askLocations(context, query, body);
      value[kind] = answer.body;
      if (!isSuccess(answer.status))
        return { value, problem: `${query.operation} was answered with HTTP ${answer.status}.` };
    }
    return { value };
  },
);
