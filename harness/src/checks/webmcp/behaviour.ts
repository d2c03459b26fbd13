import { at, isObject, walk } from '@seamline/protocols/json';
import { toolValue } from '@seamline/protocols/webmcp/tool';
import { type Check, fail, holds, OWN_RULE, PASS, quoted, untested } from '../../core/check/check.ts';
import { locate } from '../../core/trace/message.ts';
import { type ToolCall, toolCalls } from '../../core/trace/trace.ts';
import { onEach } from '../on-each.ts';
import { declaredSchema } from '../schemas/declared-schema.ts';
import { observedCalls } from './observed.ts';
import { patchCall } from './patches.ts';
import { proseOf, soundsRefused, successes } from './successes.ts';
import { thrown } from './thrown.ts';
import { answerTo, failed, named, wording } from './tools.ts';
import { writesIn } from './writes.ts';

const LONGEST_OUTPUT = 20_000;

/** Whether a call that reports no failure was treated as a valid one is, to judge by its effects and its answer. */
function wasAccepted(call: ToolCall, valid: readonly ToolCall[]): boolean {
  const { output, observed } = call.response ?? {};
  const value = toolValue(output);
  const [write] = writesIn(observed?.effects ?? [], call.request.url, 'likely');
  if (at(value, 'success') === true || (write && write.grade !== 'unknown')) return true;
  // Members that hold no words cannot say what is wrong.
  const silent = isObject(value) && !Object.values(value).some((member) => JSON.stringify(member)?.includes('"'));
  return valid.some(({ response }) => {
    const usual = toolValue(response?.output);
    return (
      wording(usual) === wording(value) || (silent && Object.keys(value).every((key) => at(usual, key) !== undefined))
    );
  });
}

export const invalidInputRefused: Check = {
  id: 'webmcp/invalid-input-refused',
  level: 'warning',
  rule: 'A tool says so when its input breaks its own schema.',
  source: OWN_RULE,
  advice: 'The browser passes on any input unchecked. Validate it in execute, and return what is wrong.',
  async *judge(trace) {
    const tried = observedCalls(trace).filter(({ call }) => !call.deliberate);
    const refusesAll = (name: string): boolean => {
      const calls = tried.filter(({ call }) => call.operation === name);
      return calls.length > 0 && !calls.some(({ answer }) => answer) && !successes(trace).get(name)?.length;
    };
    for (const call of toolCalls(trace)) {
      const { tool, input } = call.request;
      if (!call.deliberate || !call.response || call.response.status === 'canceled') continue;
      const schema = await declaredSchema(tool.inputSchema ?? {});
      const { error } = 'flaw' in schema ? {} : schema.judge(input);
      if (!error) continue;
      const answered = `${named(tool)} answered ${quoted(input)}`;
      const message = `${answered} without a sign of failure. By its schema, ${error.instancePath.slice(1) || 'the input'} ${error.message}. Expected an error.`;
      const valid = successes(trace).get(tool.name) ?? [];
      if (failed(call) || soundsRefused(call))
        yield refusesAll(tool.name)
          ? untested(`${tool.name} refused valid input too, so its refusal of invalid input shows nothing.`)
          : PASS;
      else if (answerTo(call) || wasAccepted(call, valid))
        yield fail(locate(call, 'response'), message, { cause: tool.name });
      else
        yield untested(
          `${answered} with ${quoted(proseOf(call) ?? call.response.output)}, which may or may not be a refusal. Mark one with isError: true.`,
        );
    }
  },
  faults: [
    {
      id: 'tool-trusts-input',
      summary: 'A tool answers any input as if it were valid.',
      culprit: 'page',
      scenario: 'page/generated-inputs',
      pageScript: patchCall(
        'search_products',
        'const result = await run(); return result.isError ? { products: [] } : result;',
      ),
    },
  ],
};

export const failureExplained: Check = {
  id: 'webmcp/failure-explained',
  level: 'warning',
  rule: 'A tool that fails tells the agent why.',
  source: OWN_RULE,
  advice: 'The browser hides a thrown error from the agent. Catch it, and return {isError: true} with the reason.',
  judge: onEach(toolCalls, (call) => {
    const { tool } = call.request;
    // The browser words a form's failures itself.
    if (!failed(call) || tool.kind === 'form') return undefined;
    const { status, output, error = '' } = call.response ?? {};
    let explained = false;
    walk(output, (value, path) => {
      explained ||= typeof value === 'string' && value !== '' && !['status', 'type'].includes(String(path.at(-1)));
    });
    const message =
      status === 'error'
        ? `${named(tool)} threw ${thrown(error)}. The browser tells an agent only that the call failed.`
        : `${named(tool)} reported a failure without a reason.`;
    return holds(explained, locate(call, 'response'), message, { cause: tool.name });
  }),
  faults: [
    {
      id: 'tool-throws',
      summary: 'A tool throws on bad input, which leaves the agent without the reason.',
      culprit: 'page',
      scenario: 'page/generated-inputs',
      pageScript: patchCall(
        'search_products',
        'const result = await run(); if (result.isError) throw new Error(result.error); return result;',
      ),
    },
  ],
};

export const outputBounded: Check = {
  id: 'webmcp/output-bounded',
  level: 'warning',
  rule: `A tool's result has at most ${LONGEST_OUTPUT} characters.`,
  source: OWN_RULE,
  advice: "All of a result enters the model's context. Return a page of it, and a way to ask for more.",
  judge: onEach(toolCalls, (call) => {
    if (call.response?.status !== 'completed') return undefined;
    const { length } = JSON.stringify(call.response.output ?? '');
    if (failed(call) && length <= LONGEST_OUTPUT) return undefined;
    const message = `${named(call.request.tool)} returned ${length} characters. Expected at most ${LONGEST_OUTPUT}.`;
    return holds(length <= LONGEST_OUTPUT, locate(call, 'response'), message, { cause: call.operation });
  }),
  faults: [
    {
      id: 'tool-floods',
      summary: 'A search returns a whole manual with its products.',
      culprit: 'page',
      scenario: 'page/reading',
      pageScript: patchCall('search_products', "return { ...(await run()), manual: 'Warm the pot. '.repeat(2000) };"),
    },
  ],
};

export const callAnswered: Check = {
  id: 'webmcp/call-answered',
  level: 'warning',
  rule: 'A tool answers in time, and before it leaves its document.',
  source: OWN_RULE,
  advice:
    'Settle the promise of execute on every path. Return the result first, and navigate afterwards. A question needs a dialog, or a pair of buttons such as Confirm and Cancel.',
  judge: onEach(toolCalls, (call) => {
    const { tool, confirm } = call.request;
    const [place, details] = [locate(call, 'response'), { cause: tool.name }];
    const { output, observed } = call.response ?? {};
    const left = observed?.effects.some((effect) => effect.kind === 'navigation' && effect.newDocument);
    // A form's answer is the page that it leads to, and a tool that may ask cannot answer with nobody at the screen.
    if (left && tool.kind === 'script' && JSON.stringify(output) === '[]')
      return fail(
        place,
        `${named(tool)} navigated away before it answered, so the agent got [] in place of a result.`,
        details,
      );
    if (call.response?.status === 'canceled' && confirm !== 'cancel' && call.response.error)
      return untested(call.response.error);
    if (call.response) return PASS;
    return !call.network && (confirm || tool.hints.readOnly)
      ? fail(place, `${named(tool)} gave no answer: ${call.failure}`, details)
      : undefined;
  }),
  faults: [
    {
      id: 'tool-leaves-unanswered',
      summary: 'A tool loads another page and never answers.',
      culprit: 'page',
      scenario: 'page/reading',
      pageScript: patchCall('view_cart', "location.href = '/cart'; await new Promise(() => {});"),
    },
  ],
};
