import { at, type JsonPath, listAt, stringAt, walk } from '@seamline/protocols/json';
import { NEW_CAPABILITY } from '@seamline/protocols/ucp/names';
import { type Check, fail, PASS, ucp } from '../../../core/check/check.ts';
import { bodyOf, locate } from '../../../core/trace/message.ts';
import { ucpCalls } from '../../readings/ucp/calls.ts';

const SECRET_MEMBERS = ['token', 'number', 'cryptogram'];

export const credentialsWithheld: Check = {
  id: 'ucp/credentials-withheld',
  level: 'error',
  rule: 'A payment credential never comes back in an answer. Under split payments an instrument may keep it, as the examples of that extension do.',
  source: ucp('overview > Credential Flow & PCI Scope'),
  advice: "Remove `credential` from each instrument before storing it, and from an A2A task's history.",
  *judge(trace) {
    const secrets = new Set<string>();
    for (const { exchange, request, resource } of ucpCalls(trace)) {
      for (const instrument of [
        ...listAt(request?.value, 'payment', 'instruments'),
        at(request?.value, 'payment_data'),
      ]) {
        for (const member of SECRET_MEMBERS) secrets.add(stringAt(instrument, 'credential', member) ?? '');
      }
      secrets.delete('');
      if (secrets.size === 0 || !exchange.response) continue;
      const splits = at(resource?.value, 'ucp', 'capabilities', NEW_CAPABILITY.split) !== undefined;
      let leak: JsonPath | undefined;
      walk(bodyOf(exchange, 'response'), (value, path) => {
        // A sandbox token may be an ordinary word, such as "success", so the member's name has to agree.
        const suspect = typeof value === 'string' && secrets.has(value);
        if (splits && path.at(-2) === 'credential') return;
        if (suspect && (value.length >= 16 || SECRET_MEMBERS.includes(String(path.at(-1))))) leak ??= path;
      });
      const message = "The answer repeats the buyer's payment credential.";
      yield leak ? fail(locate(exchange, 'response', leak), message, { cause: 'echo' }) : PASS;
    }
  },
  faults: [
    {
      id: 'credential-echoed',
      summary: 'The checkout sends the payment token back.',
      culprit: 'checkout',
      rules: [
        {
          on: { to: 'checkout', operation: 'complete_checkout' },
          response: [{ copyInto: '$.payment.instruments[0]', as: 'credential', fromRequest: '$..credential' }],
        },
      ],
    },
  ],
};
