import { type Check, holds, OWN_RULE, untested } from '../../core/check/check.ts';
import { locate } from '../../core/trace/message.ts';
import { innerExchanges } from '../../core/trace/nesting.ts';
import { noWrite, observedCalls } from './observed.ts';
import { ADD_TO_CART, patchCall } from './patches.ts';
import { proseOf, seemsToSucceed } from './successes.ts';
import { failed, named } from './tools.ts';
import { isUnnamed, type Write, writesIn } from './writes.ts';

const NO_HINT = untested('The polyfill drops consequentialHint. Run in a browser with native WebMCP.');

/** A tool may also open its question, return at once, and leave the rest to the person. */
const HANDS_OVER = /confirm(?!ed|ation.?(id|n|code))|approv(?!ed)|pending|review|await|waiting|declin|cancel/i;

/** Whether a write seems to spend money or to commit the buyer. */
function buys({ effect, grade }: Write): boolean {
  if (effect.kind !== 'request' || effect.method !== 'POST' || !['likely', 'certain'].includes(grade)) return false;
  return /(orders?|pay|payments|purchases?|book|bookings|charges?|transfers?)\/?$/i.test(new URL(effect.url).pathname);
}

export const consequentialWaits: Check = {
  id: 'webmcp/consequential-waits',
  level: 'error',
  rule: 'A tool that has consequentialHint, or that buys, acts only after the person has agreed.',
  source: OWN_RULE,
  advice: "The browser runs such a tool at once. Await the page's own dialog in execute before anything is changed.",
  *judge(trace) {
    const askers = new Set(observedCalls(trace).flatMap(({ call, answer }) => (answer ? call.operation : [])));
    for (const { call, url, before, answer } of observedCalls(trace)) {
      const { tool, runtime, confirm } = call.request;
      if (runtime === 'polyfill' && tool.kind === 'script') {
        if (!tool.hints.readOnly) yield NO_HINT;
        continue;
      }
      if (!tool.hints.consequential) {
        const writes = answer || tool.hints.readOnly ? [] : writesIn(before, url, 'likely');
        const [bought, unnamed] = [writes.find(buys), writes.find((one) => one.grade === 'certain' && isUnnamed(one))];
        if (bought)
          yield noWrite(call, { ...bought, grade: 'likely' }, 'without asking the buyer, and has no consequentialHint');
        else if (unnamed)
          yield untested(`${tool.name} ${unnamed.text} without asking, and Seamline cannot tell whether that buys.`);
        continue;
      }
      const output = JSON.stringify(call.response?.output ?? '');
      const done = !answer && !call.deliberate && seemsToSucceed(call) && !HANDS_OVER.test(output);
      // Where the business is in the trace, handoff/order-approved judges what the browser cannot.
      const seen = innerExchanges(trace, call).length > 0;
      const write = writesIn(before, url, done ? 'possible' : 'likely').find(
        ({ grade }) => grade !== 'unknown' || !seen,
      );
      // A page may save a draft in order to ask about it.
      const doubted = write?.grade === 'certain' && answer ? { ...write, grade: 'likely' as const } : write;
      if (write) yield noWrite(call, doubted, answer ? 'before the buyer had answered' : 'without asking the buyer');
      else if (!answer && call.response?.status === 'canceled')
        yield untested(call.response.error ?? 'The call was withdrawn.');
      else if (!answer && failed(call) && !call.deliberate && !askers.has(tool.name))
        yield untested(`${tool.name} failed before it could ask the buyer.`);
      // Words may tell of an order as well as of a question that is left to the person.
      else if (!answer && !call.deliberate && !failed(call) && (!done || proseOf(call) !== undefined))
        yield untested(`${tool.name} answered without asking the buyer, and the browser saw no change.`);
      else {
        const message = `${named(tool)} is marked consequential, and succeeded without asking the buyer.`;
        yield holds(!done || !confirm, locate(call, 'response'), message, { cause: tool.name, level: 'warning' });
      }
    }
  },
  faults: [
    {
      id: 'tool-acts-before-asking',
      summary: 'A consequential tool changes the cart first, and asks afterwards.',
      culprit: 'page',
      scenario: 'page/declined',
      pageScript: patchCall('begin_checkout', `${ADD_TO_CART}; return run();`),
    },
  ],
};

export const declineChangesNothing: Check = {
  id: 'webmcp/decline-changes-nothing',
  level: 'error',
  rule: 'Nothing is changed after the person has declined.',
  source: OWN_RULE,
  advice: "Look at the dialog's answer, and return without acting unless it is a yes.",
  *judge(trace) {
    for (const { call, url, after, answer } of observedCalls(trace)) {
      if (answer !== 'decline') continue;
      // A page may well delete the draft that it asked about.
      const kept = after.filter(
        (effect) => effect.kind !== 'request' || !/^DELETE|cancel|declin/i.test(effect.method + effect.url),
      );
      yield noWrite(call, writesIn(kept, url, 'possible')[0], 'after the buyer had declined');
    }
  },
  faults: [
    {
      id: 'tool-ignores-decline',
      summary: 'A tool changes the cart although the buyer has declined.',
      culprit: 'page',
      scenario: 'page/declined',
      pageScript: patchCall('begin_checkout', `const result = await run(); ${ADD_TO_CART}; return result;`),
    },
  ],
};

export const cancelChangesNothing: Check = {
  id: 'webmcp/cancel-changes-nothing',
  level: 'error',
  rule: 'A call that the agent withdraws closes its question, and changes nothing.',
  source: OWN_RULE,
  advice: 'The browser does not stop execute. Close the dialog when the signal in its second argument aborts.',
  *judge(trace) {
    for (const { call, url, after, answer } of observedCalls(trace)) {
      if (answer !== 'cancel') continue;
      const { tool, runtime } = call.request;
      const lingers = after.some((effect) => effect.kind === 'question');
      const [write] = writesIn(after, url, 'possible');
      const message = `The question of ${named(tool)} stayed on the screen after its call was withdrawn.`;
      if (runtime === 'polyfill') yield untested('The polyfill does not tell a tool that its call was withdrawn.');
      else if (write && !(lingers && write.grade === 'unknown'))
        yield noWrite(call, write, 'after its call was withdrawn, so the agent never learns of it');
      else yield holds(!lingers, locate(call, 'response'), message, { cause: tool.name, level: 'warning' });
    }
  },
  faults: [
    {
      id: 'tool-ignores-signal',
      summary: 'A tool goes on asking after its call was withdrawn.',
      culprit: 'page',
      scenario: 'page/withdrawn',
      pageScript: patchCall('begin_checkout', 'return tool.execute(input);'),
    },
  ],
};

/** A request that was sent twice, unless both carried one idempotency key. */
function repeated(writes: readonly Write[]): Write | undefined {
  const sent = writes.flatMap((write) => (write.effect.kind === 'request' ? { ...write.effect, write } : []));
  return sent.find((one, index) =>
    sent.slice(0, index).some((other) => {
      // Two orders differ in their bodies if each has an id of its own.
      const alike =
        buys(one.write) || one.write.grade === 'certain' ? other.url === one.url : other.digest === one.digest;
      const replayed = one.idempotencyKey !== undefined && one.idempotencyKey === other.idempotencyKey;
      return alike && !replayed && one.method === 'POST' && other.method === 'POST';
    }),
  )?.write;
}

export const overlapActsOnce: Check = {
  id: 'webmcp/overlap-acts-once',
  level: 'error',
  rule: 'Two overlapping calls of a consequential tool, with one approval, act once.',
  source: OWN_RULE,
  advice: 'The browser runs calls side by side. Refuse a call while another is under way, or send an idempotency key.',
  *judge(trace) {
    for (const { call, url, effects, after, answer, doubled } of observedCalls(trace)) {
      if (!doubled || !(answer || call.request.tool.hints.consequential)) continue;
      const writes = answer
        ? writesIn(after, url, 'possible')
        : writesIn(effects, url, failed(call) ? 'likely' : 'possible');
      const urls = writes.flatMap(({ effect }) =>
        effect.kind === 'request' && !effect.idempotencyKey ? effect.url : [],
      );
      if (!repeated(writes) && new Set(urls).size < urls.length)
        yield untested(
          `${call.operation} sent two different requests to one URL, and Seamline cannot tell whether it acted twice.`,
        );
      else yield noWrite(call, repeated(writes), `twice for two overlapping calls${answer ? ' and one approval' : ''}`);
    }
  },
  faults: [
    {
      id: 'overlapping-calls-share-approval',
      summary: 'Two calls of a tool wait for the same dialog, and both act on its answer.',
      culprit: 'page',
      scenario: 'page/overlap',
      pageScript: patchCall(
        'begin_checkout',
        `const result = await (window.asking ??= run()); ${ADD_TO_CART}; return result;`,
      ),
    },
  ],
};
