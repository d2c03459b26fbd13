import type { JsonObject } from '@seamline/protocols/json';
import { schemaOf } from '@seamline/protocols/ucp/model/schemas';
import { OPERATION_NAMES, OPERATIONS, type Operation } from '@seamline/protocols/ucp/operations';
import { DEFAULT_CAPABILITIES } from '@seamline/protocols/ucp/profile';
import * as z from 'zod';
import { STEP_KINDS } from '../../run/scenario/step-kinds.ts';
import type { ShopDetails } from '../../testbed/sample.ts';

/** A message that the assistant can send: the step `{[key]: name}`, with a JSON Schema of its other members. */
export interface Form {
  key: string;
  name: string;
  schema: JsonObject;
  example: JsonObject;
}

function examplesOf({ item, query }: ShopDetails): Partial<Record<Operation, JsonObject>> {
  const basket = { line_items: [{ item: { id: item }, quantity: 1 }] };
  return {
    create_checkout: basket,
    create_cart: basket,
    search_catalog: { query },
    lookup_catalog: { ids: [item] },
    get_product: { id: item },
  };
}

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

function operationForm(key: string, operation: Operation, shop: ShopDetails): Form {
  const id = OPERATIONS[operation].path.includes(':id') ? ['id'] : [];
  // The assistant writes the body of a completion itself, from the card that it is told to use.
  if (operation === 'complete_checkout') return formOf(key, operation, [...id, 'pay', 'confirm', 'over'], {});
  const body = schemaOf(operation, 'request', new Set(DEFAULT_CAPABILITIES));
  return formOf(key, operation, [...id, 'over'], { with: examplesOf(shop)[operation] }, body);
}

export function forms(shop: ShopDetails): Form[] {
  const ofCheckouts = OPERATION_NAMES.filter((name) => OPERATIONS[name].resource === 'checkout');
  return [
    ...ofCheckouts.map((name) => operationForm('agent.send', name, shop)),
    formOf('a2a.call', 'SendMessage', ['say', 'over'], { say: shop.message }),
    ...OPERATION_NAMES.map((name) => operationForm('checkout.call', name, shop)),
  ];
}
