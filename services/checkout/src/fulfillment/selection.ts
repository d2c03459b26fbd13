import type { Message } from '@seamline/protocols/ucp/model/primitives';
import type { CheckoutRequest } from '@seamline/protocols/ucp/model/schemas';
import type { Business, Caller } from '../business.ts';
import { problem } from '../outcomes.ts';
import { deliveryFor } from './delivery.ts';

/** An error for each destination that an update selects, and that its method does not have [fulfillment > Selection and Location Identity]. */
export function unknownSelections({ shop }: Business, { release }: Caller, asked: CheckoutRequest): Message[] {
  const methods = release.keepsDestination ? (asked.fulfillment?.methods ?? []) : [];
  return methods.flatMap((wanted, index) => {
    const id = wanted.selected_destination_id;
    const [leg] = id ? deliveryFor(shop, [], [wanted]).legs : [];
    const path = `$.fulfillment.methods[${index}].selected_destination_id`;
    return id && leg?.method.selected_destination_id !== id
      ? problem('invalid', `There is no destination ${JSON.stringify(id)} for this method.`, path)
      : [];
  });
}
