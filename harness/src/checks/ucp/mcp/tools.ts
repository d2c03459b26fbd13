import { asRequested } from '@seamline/protocols/http';
import { at, listAt, stringAt } from '@seamline/protocols/json';
import { SHOPPING_SERVICE } from '@seamline/protocols/ucp/names';
import { capabilitiesIn } from '@seamline/protocols/ucp/negotiate';
import { isOperation, OPERATION_NAMES, OPERATIONS } from '@seamline/protocols/ucp/operations';
import { JANUARY_11 } from '@seamline/protocols/ucp/releases/2026-01-11';
import { releaseOf } from '@seamline/protocols/ucp/releases/index';
import { type Check, fail, orPass, quoted, ucp, untested, type Verdict } from '../../../core/check/check.ts';
import { bodyOf, inside, type Located } from '../../../core/trace/message.ts';
import type { Trace } from '../../../core/trace/trace.ts';
import { parts, texts } from '../../readings/business/parts.ts';
import { businessProfiles, currentAt } from '../../readings/http/documents.ts';
import { mcpExchanges, rpcAnswerOf } from '../../readings/ucp/mcp.ts';
import { mcpFault } from './fault.ts';

function toolLists(trace: Trace): Located[] {
  return mcpExchanges(trace)
    .filter(({ operation }) => operation === 'tools/list')
    .map((exchange) => inside(rpcAnswerOf(exchange), 'result'))
    .filter(({ value }) => Array.isArray(at(value, 'tools')));
}

/** Each service may have an endpoint of its own. One that the profile does not name is taken for shopping's. */
function toolsDue(profile: unknown, { exchange }: Located): string[] {
  const offered = capabilitiesIn(profile);
  const serves = (service: string): boolean =>
    listAt(profile, 'ucp', 'services', service).some(
      (one) =>
        exchange.kind === 'http' &&
        at(one, 'transport') === 'mcp' &&
        asRequested(stringAt(one, 'endpoint') ?? '') === asRequested(exchange.request.url),
    );
  const queries = Object.entries(releaseOf(profile)?.queries ?? {}).filter(([, { service }]) => serves(service));
  const others = queries.flatMap(([capability, { operation }]) => (capability in offered ? operation : []));
  if (queries.length > 0 && !serves(SHOPPING_SERVICE)) return others;
  // Orders could not be read before April.
  const readsOrders = (stringAt(profile, 'ucp', 'version') ?? '') >= '2026-04-08';
  return [
    ...OPERATION_NAMES.filter(
      (name) => OPERATIONS[name].capability in offered && (name !== 'get_order' || readsOrders),
    ),
    ...others,
  ];
}

/** The arguments that a call has in any release. */
const ARGUMENT = /^(_?meta|id|checkout|cart|catalog|location|payment|idempotency_key)$/;
/** The examples of 2026-01-11 give each member of the checkout as an argument [checkout-mcp > create_checkout]. */
const CHECKOUT_MEMBER = /^(line_items|currency|buyer|fulfillment|discounts|payment_data|risk_signals|ap2)$/;

/** No platform can call a tool that insists on an argument of its own. */
function ownArguments(list: Located, profile: unknown): Verdict[] {
  const due = toolsDue(profile, list);
  const known = stringAt(profile, 'ucp', 'version') === JANUARY_11.version ? [ARGUMENT, CHECKOUT_MEMBER] : [ARGUMENT];
  return parts(list, 'tools').flatMap((tool) => {
    const [name = '', required] = [stringAt(tool.value, 'name'), inside(tool, 'inputSchema', 'required')];
    const own = texts(tool, 'inputSchema', 'required').filter((one) => !known.some((names) => names.test(one)));
    const message = `The tool ${name} requires ${own.map((one) => quoted(one)).join(' and ')}, which no platform sends: UCP has no such argument.`;
    return due.includes(name) && own.length > 0 ? fail(required, message, { cause: 'argument', member: name }) : [];
  });
}

export const mcpToolsOffered: Check = {
  id: 'ucp/mcp-tools-offered',
  level: 'error',
  rule: "An MCP endpoint has a tool for every operation of its service's capabilities in the business's profile, and none of them requires an argument that UCP does not have.",
  source: ucp('checkout-mcp > Conformance'),
  advice:
    "Name each tool after its operation, and give it the arguments of UCP's OpenRPC file. Checkout has five, cart four, and lookup includes get_product.",
  *judge(trace) {
    let names: Set<string> | undefined;
    for (const list of toolLists(trace)) {
      if (!at(bodyOf(list.exchange, 'request'), 'params', 'cursor')) names = new Set();
      for (const name of texts(list, 'tools', 'name')) names?.add(name);
      const profile = currentAt(businessProfiles(trace), list.exchange.end)?.value;
      yield* ownArguments(list, profile);
      if (at(list.value, 'nextCursor')) continue;
      if (!profile || !names) {
        yield untested(
          names ? "The trace lacks the business's profile." : 'The trace lacks the first page of the tools.',
        );
        continue;
      }
      const missing = toolsDue(profile, list).filter((name) => !names?.has(name));
      const message = `The profile's capabilities need the tools ${missing.join(', ')}, which are not listed.`;
      yield* orPass(missing.length > 0 ? [fail(inside(list, 'tools'), message)] : []);
    }
  },
  faults: [
    mcpFault('mcp-tool-missing', 'The checkout has no tool to cancel with.', { operation: 'tools/list' }, [
      { remove: "$.result.tools[?@.name=='cancel_checkout']" },
    ]),
    mcpFault(
      'mcp-own-argument',
      'The tool that completes requires an argument of its own.',
      { operation: 'tools/list' },
      [{ merge: "$.result.tools[?@.name=='complete_checkout'].inputSchema", with: { required: ['id', 'approval'] } }],
    ),
  ],
};

export const mcpOutputDeclared: Check = {
  id: 'ucp/mcp-output-declared',
  level: 'warning',
  rule: "Each of UCP's tools declares an outputSchema.",
  source: ucp('overview > Response Format'),
  advice:
    'Declare an outputSchema for each tool. Let it admit an answer with ucp.status "error" too, or a client that validates will reject that.',
  *judge(trace) {
    for (const list of toolLists(trace)) {
      const tools = listAt(list.value, 'tools').filter((tool) => isOperation(at(tool, 'name')));
      const bare = tools.filter((tool) => !at(tool, 'outputSchema')).map((tool) => at(tool, 'name'));
      const message = `No outputSchema is declared for ${bare.join(', ')}.`;
      yield* orPass(bare.length > 0 ? [fail(inside(list, 'tools'), message)] : []);
    }
  },
  faults: [
    mcpFault('mcp-output-undeclared', "The checkout's tools declare no output.", { operation: 'tools/list' }, [
      { remove: '$.result.tools[*].outputSchema' },
    ]),
  ],
};
