import { type Check, holds, ucp } from '../../../core/check/check.ts';
import { inside } from '../../../core/trace/message.ts';
import { toolLists } from '../../../core/trace/trace.ts';
import { escalations } from '../../readings/deal/escalations.ts';
import { said } from '../../readings/deal/turns.ts';

export const escalationHandedOver: Check = {
  id: 'ucp/escalation-handed-over',
  level: 'error',
  rule: 'A platform that ends its task on a checkout in requires_escalation has given the buyer its continue_url.',
  source: ucp('checkout > Guidelines'),
  advice: 'Only the buyer can go on from there. Open continue_url for them, or show it.',
  *judge(trace) {
    // Until it has had its last word, the assistant may still be about to.
    const end = trace.turns?.findLast(({ kind }) => kind === 'end');
    if (!end) return;
    const given = [
      ...said(trace, ['question', 'hand-over', 'end'], end.tick + 1).map(({ text }) => text),
      ...toolLists(trace).map(({ request }) => request.url),
    ];
    for (const { shown, url } of escalations(trace, end.tick)) {
      const handedOver = given.some((text) => text.includes(url));
      const message = 'The checkout needs the buyer, and the assistant ended without giving them its continue_url.';
      yield holds(handedOver, inside(shown, 'continue_url'), message, { culprit: 'assistant' });
    }
  },
  faults: [
    {
      id: 'assistant-drops-escalation',
      summary: 'The assistant gives up on an escalation, and does not tell the buyer where to go on.',
      culprit: 'assistant',
      scenario: 'assistant/escalation',
      skips: ['hand-over'],
    },
  ],
};
