import { type Check, fail, PASS, ucp } from '../../core/check/check.ts';
import { locate } from '../../core/trace/message.ts';
import { addresses } from '../readings/addresses.ts';

export const declaredEndpointUsed: Check = {
  id: 'handoff/declared-endpoint-used',
  level: 'error',
  rule: "A client calls the endpoint that the business's profile or the agent's card declares.",
  source: ucp('overview > Endpoint Resolution'),
  advice: "Take the URL from the profile or the card. Over REST, append the operation's path to it.",
  *judge(trace) {
    for (const { exchange, declared, missed } of addresses(trace).values()) {
      const { operation, request, response, to } = exchange;
      const message = `${operation} went to ${request.url} and got HTTP ${response?.status}. The ${to} declares ${declared.join(' and ')}.`;
      yield missed ? fail(locate(exchange, 'request'), message) : PASS;
    }
  },
  faults: [
    {
      id: 'assistant-calls-wrong-url',
      summary: 'The assistant adds a path of its own to the endpoint in the profile.',
      culprit: 'assistant',
      scenario: 'journeys/rest-alone',
      rules: [{ on: { operation: 'profile' }, response: [{ replace: /("endpoint":"[^"]+)/g, with: '$1/api' }] }],
    },
  ],
};
