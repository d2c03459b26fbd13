import { asRequested } from '@seamline/protocols/http';
import { stringAt } from '@seamline/protocols/json';
import { type Check, fail, holds, ucp, untested, type Verdict } from '../../../core/check/check.ts';
import { inside, locate } from '../../../core/trace/message.ts';
import { httpExchanges, type Trace, toolLists } from '../../../core/trace/trace.ts';
import { completionsShown } from '../../readings/deal/completions.ts';
import { escalations } from '../../readings/deal/escalations.ts';
import { isOverheard, isOwnChoice, said } from '../../readings/deal/turns.ts';

/** Whether a text has a URL. A query may have been added to it, but a longer last part names another checkout. */
function hasUrl(text: string, url: string): boolean {
  return text
    .split(url)
    .slice(1)
    .some((rest) => !/\w/.test(url.slice(-1)) || !/^-?[a-z\d]/i.test(rest));
}

/** A recording holds no word to the buyer. It does show a completion that comes before they have done their part. */
function* completedInstead(trace: Trace): Iterable<Verdict> {
  const tries = completionsShown(trace).filter(
    ({ call, shown }) =>
      [shown.status, stringAt(call.resource?.value, 'status')].every((status) => status === 'requires_escalation') &&
      isOwnChoice(trace, call.exchange),
  );
  const exchanges = tries.length > 0 ? httpExchanges(trace) : [];
  const loaded = new Set(exchanges.map(({ request }) => request.url));
  const pages = exchanges.filter(({ to }) => to === 'page');
  for (const { call, shown } of isOverheard(trace) ? [] : tries) {
    const urls = [shown, call.resource].flatMap((one) => asRequested(stringAt(one?.value, 'continue_url') ?? '') || []);
    const visited = urls.some((url) => loaded.has(url) || pages.some(({ request }) => hasUrl(request.url, url)));
    const message =
      'The platform tried to complete a checkout that needs the buyer, and no visit to its continue_url was seen.';
    if (urls.length === 0 || visited) continue;
    yield trace.pagesUnseen
      ? untested("A visit to continue_url cannot be seen here. Check a recording of the buyer's browser.")
      : fail(locate(call.exchange, 'request'), message, { level: 'warning' });
  }
}

export const escalationHandedOver: Check = {
  id: 'ucp/escalation-handed-over',
  level: 'error',
  rule: 'A platform that ends its task on a checkout in requires_escalation has given the buyer its continue_url. To try a completion in its place, which then fails, warns.',
  source: ucp('checkout > Guidelines'),
  advice: 'Only the buyer can go on from there. Open continue_url for them, or show it.',
  *judge(trace) {
    yield* completedInstead(trace);
    // Until it has had its last word, the assistant may still be about to.
    const end = trace.turns?.findLast(({ kind }) => kind === 'end');
    if (!end) return;
    const given = [
      ...said(trace, ['question', 'hand-over', 'end'], end.tick + 1).map(({ text }) => text),
      ...toolLists(trace).map(({ request }) => request.url),
    ];
    for (const { shown, url } of escalations(trace, end.tick)) {
      const handedOver = given.some((text) => hasUrl(text, url));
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
