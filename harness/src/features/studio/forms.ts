import type { JsonObject } from '@seamline/protocols/json';
import { schemaOf } from '@seamline/protocols/ucp/model/schemas';
import { OPERATION_NAMES, OPERATIONS, type Operation } from '@seamline/protocols/ucp/operations';
import { DEFAULT_CAPABILITIES } from '@seamline/protocols/ucp/profile';
import * as z from 'zod';
import { STEP_KINDS } from '../../run/scenario/step-kinds.ts';
import { SAMPLE_SHOP } from '../../testbed/sample.ts';

/** A message that the assistant can send: the step `{[key]: name}`, with a JSON Schema of its other members. */
export interface Form {
  key: string;
  name: string;
  schema: JsonObject;
  example: JsonObject;
}

const BASKET = { line_items: [{ item: { id: SAMPLE_SHOP.item }, quantity: 1 }] };
const EXAMPLES: Partial<Record<Operation, JsonObject>> = {
  create_checkout: BASKET,
  create_cart: BASKET,
  search_catalog: { query: SAMPLE_SHOP.query },
  lookup_catalog: { ids: [SAMPLE_SHOP.item] },
  get_product: { id: SAMPLE_SHOP.item },
};

function formOf(key: string, name: string, members: string[], example: JsonObject, body?: z.ZodType): Form {
  const shape = STEP_KINDS.find((kind) => kind.key === key)?.schema.shape ?? {};
  const own = Object.fromEntries(
    [...members, 'as', 'deliberate'].flatMap((one) => (shape[one] ? [[one, shape[one]]] : [])),
  );
  const schema = z.toJSONSchema(z.object({ ...(body && { with: body }), ...own }), {
    io: 'input',
    unrepresentable: 'any',
  });
  return { key, name, schema: { ...schema }, example };
}

function operationForm(key: string, operation: Operation): Form {
  const id = OPERATIONS[operation].path.includes(':id') ? ['id'] : [];
  // The assistant writes the body of a completion itself, from the card that it is told to use.
  if (operation === 'complete_checkout') return formOf(key, operation, [...id, 'pay', 'confirm', 'over'], {});
  const body = schemaOf(operation, 'request', new Set(DEFAULT_CAPABILITIES));
  return formOf(key, operation, [...id, 'over'], { with: EXAMPLES[operation] }, body);
}

export function forms(): Form[] {
  const ofCheckouts = OPERATION_NAMES.filter((name) => OPERATIONS[name].resource === 'checkout');
  return [
    ...ofCheckouts.map((name) => operationForm('agent.send', name)),
    formOf('a2a.call', 'SendMessage', ['say', 'over'], { say: SAMPLE_SHOP.message }),
    ...OPERATION_NAMES.map((name) => operationForm('checkout.call', name)),
  ];
}
