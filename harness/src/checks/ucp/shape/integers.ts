import { type Check, holds, OWN_RULE } from '../../../core/check/check.ts';
import { locate } from '../../../core/trace/message.ts';
import { ucpDocuments } from '../../readings/ucp/documents.ts';

const WHOLE_FLOAT = /(?<!\\)"(amount|price|quantity)"\s*:\s*(-?\d+\.0+)\s*[,}]/;

export const integersStayIntegers: Check = {
  id: 'ucp/integers-stay-integers',
  level: 'warning',
  rule: 'Amounts and quantities are written without a fraction. The schema takes 2.0, but typed decoders may not.',
  source: OWN_RULE,
  advice: 'A protobuf Struct holds every number as a double. Turn whole numbers back into integers when writing JSON.',
  *judge(trace) {
    for (const { exchange, side, role } of ucpDocuments(trace)) {
      if (role === 'profile' || exchange.kind !== 'http') continue;
      const [, member, written] = WHOLE_FLOAT.exec(exchange[side]?.body ?? '') ?? [];
      yield holds(
        !member,
        locate(exchange, side),
        `"${member}" is written as ${written}. It must be an integer, with no decimal point.`,
      );
    }
  },
  faults: [
    {
      id: 'integers-as-floats',
      summary: 'The agent writes quantities as 2.0.',
      culprit: 'agent',
      rules: [{ on: { to: 'agent' }, response: [{ replace: /("quantity":\d+)/g, with: '$1.0' }] }],
    },
  ],
};
