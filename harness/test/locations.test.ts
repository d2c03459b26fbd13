import { expect, test } from 'vitest';
import { faultOf, plan, played } from './plans.ts';

const version = '2026-08-25';
const entry = (name: string) => [{ version, schema: `https://ucp.dev/${version}/schemas/common/${name}.json` }];
const store = {
  id: 'market',
  name: 'Market Street',
  hours: [{ day: 'monday', opens: '09:00', closes: '17:00' }],
  timezone: 'UTC',
};

/** Our business, made to offer locations over one transport, and to answer with these. */
async function run(transport: 'rest' | 'mcp', found: object, lookedUp: object) {
  const answer = (path: string, tool: string, location: object) => {
    const body = { ucp: { version }, locations: [location] };
    const result = { structuredContent: body, content: [{ type: 'text', text: JSON.stringify(body) }] };
    return transport === 'rest'
      ? { on: { operation: `POST /ucp/locations/${path}` }, answer: { body } }
      : { on: { has: `$[?@.name=='${tool}']` }, envelope: true, answer: { body: { jsonrpc: '2.0', result } } };
  };
  const fault = faultOf(
    'checkout',
    {
      on: { operation: 'profile' },
      response: [
        {
          merge: '$.ucp.capabilities',
          with: {
            'dev.ucp.common.location.search': entry('location_search'),
            'dev.ucp.common.location.lookup': entry('location_lookup'),
          },
        },
        {
          replace: new RegExp(`"services":\\{(?=.*?(\\{[^{}]*"transport":"${transport}"[^{}]*\\}))`),
          with: '$&"dev.ucp.common":[$1],',
        },
      ],
    },
    answer('search', 'search_locations', found),
    answer('lookup', 'lookup_locations', lookedUp),
  );
  const { scenario, ...rest } = plan('conformance/ucp/locations', fault);
  const firstStep = { ...scenario, shop: undefined, steps: scenario.steps.slice(0, 1) };
  const { steps, findings } = await played({ ...rest, scenario: firstStep });
  expect(steps.map(({ status }) => status)).toEqual(['passed']);
  return findings.flatMap((one) => [one, ...(one.consequences ?? [])]).map(({ check, message }) => [check, message]);
}

test.each(['rest', 'mcp'] as const)('over %s sound locations pass, and flawed ones are errors', async (transport) => {
  expect(await run(transport, store, { ...store, inputs: [{ id: 'market' }] })).toEqual([]);
  expect(await run(transport, { ...store, timezone: undefined }, store)).toEqual([
    ['ucp/response-schema', 'In the answer to search_locations, locations[0].timezone is required, and missing.'],
    ['ucp/response-schema', 'In the answer to lookup_locations, locations[0].inputs is required, and missing.'],
  ]);
});
