import { at, type JsonObject, listAt, objectAt } from '@seamline/protocols/json';
import type { UcpRequest } from '@seamline/protocols/ucp/operations';
import type { Goal } from '../goal.ts';
import { optionsOf, sentenceOn, type Topic } from './sentences.ts';

/**
 * The body of a request, with the parts of the goal that the buyer has added in an answer to the agent. The checks hold
 * the agent to all that it was told, whether it asked or not.
 */
export function withAnswer({ operation, body }: UcpRequest, answer: string, goal: Goal, checkout: unknown): unknown {
  if (operation !== 'create_checkout' && operation !== 'update_checkout') return body;
  const told = (topic: Topic, members: JsonObject): JsonObject =>
    answer.includes(sentenceOn(topic, goal, checkout)) ? members : {};
  const { first_name, last_name, email, phone_number } = goal.buyer;
  const option = optionsOf(checkout, goal).wanted?.at(-1);
  const delivery = {
    ...told('address', { destinations: [goal.address], selected_destination_id: undefined }),
    ...told('option', { groups: [{ selected_option_id: option }] }),
  };
  const [method, ...others] = listAt(body, 'fulfillment', 'methods');
  return {
    ...objectAt(body),
    buyer: {
      ...objectAt(body, 'buyer'),
      ...told('name', { first_name, last_name }),
      ...told('email', { email }),
      ...told('phone', { phone_number }),
    },
    fulfillment:
      Object.keys(delivery).length > 0
        ? { methods: [{ ...objectAt(method), ...delivery }, ...others] }
        : at(body, 'fulfillment'),
  };
}
