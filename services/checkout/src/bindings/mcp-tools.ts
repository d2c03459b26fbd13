import type { Tool } from '@modelcontextprotocol/server';
import { type JsonObject, listAt } from '@seamline/protocols/json';
import { needsKey } from '@seamline/protocols/ucp/mcp';
import { schemaOf } from '@seamline/protocols/ucp/model/schemas';
import { OPERATION_NAMES, OPERATIONS, type Operation } from '@seamline/protocols/ucp/operations';
import { capabilityRegistry } from '@seamline/protocols/ucp/profile';
import { SERVED_RELEASES } from '@seamline/protocols/ucp/releases/index';
import { nameIn, type Release } from '@seamline/protocols/ucp/releases/release';
import * as z from 'zod';

const DESCRIPTIONS: Record<Operation, string> = {
  search_catalog: 'Finds products by words, category or price.',
  lookup_catalog: 'Gives the products for several product or variant ids.',
  get_product: 'Gives one product with its variants, narrowed by the options selected.',
  create_cart: 'Starts a cart. Each item.id is the id of a variant.',
  get_cart: 'Reads a cart.',
  update_cart: 'Replaces a cart. What is left out is removed.',
  cancel_cart: 'Discards a cart.',
  create_checkout: 'Starts a checkout from items, or from a cart_id. Its messages say what is still needed.',
  get_checkout: 'Reads a checkout.',
  update_checkout: 'Replaces the items, buyer, delivery and codes of a checkout. What is left out is removed.',
  complete_checkout: 'Pays for a checkout that is ready_for_complete, and places the order. Ask the buyer first.',
  cancel_checkout: 'Abandons an open checkout.',
  get_order: 'Reads an order with its shipments and refunds.',
};

/** The arguments of a tool, but for the UCP body, which the business parses once it has negotiated. */
export function envelopeOf(operation: Operation): z.ZodObject {
  const key = z.string().min(1);
  return z.object({
    meta: z.object({
      'ucp-agent': z.object({ profile: z.string() }),
      'idempotency-key': needsKey(operation) ? key : key.optional(),
    }),
    ...(OPERATIONS[operation].path.includes(':id') && { id: z.string() }),
  });
}

/** Self-contained, because clients resolve no remote `$ref`. Read as input, an object stays open, as in UCP. */
function jsonSchemaOf(schema: z.ZodType): JsonObject {
  const { $schema: _, ...described } = z.toJSONSchema(schema, { io: 'input' });
  return described;
}

/** Any extension's members may be given, and only those of the bare operation have to be. */
function bodySchemaOf(operation: Operation, offered: ReadonlySet<string>, release: Release): JsonObject {
  const described = (names: Iterable<string>): JsonObject =>
    jsonSchemaOf(
      schemaOf(operation, 'request', new Set([...names].map((name) => nameIn(release, name))), release) ?? z.never(),
    );
  const required = listAt(described([]), 'required').filter((name) => operation !== 'update_cart' || name !== 'id');
  return { title: `UCP ${release.version}`, ...described(offered), required };
}

function toolOf(operation: Operation, offered: ReadonlySet<string>): Tool {
  const { resource, capability, writes, hasBody } = OPERATIONS[operation];
  const envelope = Object.entries(envelopeOf(operation).shape).map(([name, member]) => [name, jsonSchemaOf(member)]);
  const body = hasBody && {
    [resource]: { anyOf: SERVED_RELEASES.map((one) => bodySchemaOf(operation, offered, one)) },
  };
  const properties = { ...Object.fromEntries(envelope), ...body };
  const published = capabilityRegistry([capability])[capability]?.[0]?.schema;
  return {
    name: operation,
    description: DESCRIPTIONS[operation],
    inputSchema: { type: 'object', properties, required: Object.keys(properties) },
    outputSchema: {
      type: 'object',
      description: `As in ${published}, in the negotiated release. If ucp.status is "error", only messages follow.`,
      properties: { ucp: { type: 'object', required: ['version'] }, messages: { type: 'array' } },
      required: ['ucp'],
    },
    annotations: { readOnlyHint: !writes, destructiveHint: writes && !operation.startsWith('create_') },
  };
}

/** One tool for each operation of the capabilities on offer. */
export function toolsFor(capabilities: readonly string[]): Tool[] {
  const offered = new Set(capabilities);
  return OPERATION_NAMES.filter((name) => offered.has(OPERATIONS[name].capability)).map((name) =>
    toolOf(name, offered),
  );
}
