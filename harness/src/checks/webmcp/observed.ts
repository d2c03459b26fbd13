import { fail, PASS, untested, type Verdict } from '../../core/check/check.ts';
import { locate } from '../../core/trace/message.ts';
import type { Answer, Effect } from '../../core/trace/page.ts';
import { type ToolCall, type Trace, toolCalls, view } from '../../core/trace/trace.ts';
import { named } from './tools.ts';
import type { Write } from './writes.ts';

/** A call, with what the page did meanwhile. */
export interface ObservedCall {
  call: ToolCall;
  url: string;
  effects: Effect[];
  /** The first answer to a question of the page's. */
  answer?: Answer;
  /** What happened before that answer and after it. Without a question, all is before. */
  before: Effect[];
  after: Effect[];
  /** A second call of the tool was made while this one ran. */
  doubled: boolean;
}

export const observedCalls = view((trace: Trace): ObservedCall[] =>
  toolCalls(trace).flatMap((call, index, all) => {
    const effects = call.response?.observed?.effects;
    if (!effects) return [];
    const question = effects.find((effect) => effect.kind === 'question');
    const at = question ? effects.indexOf(question) : effects.length;
    const next = all[index + 1];
    const doubled = next?.operation === call.operation && next.start < call.end;
    const [before, after] = [effects.slice(0, at), effects.slice(at + 1)];
    return { call, url: call.request.url, effects, answer: question?.answer, before, after, doubled };
  }),
);

/** Fails on a write, and only warns unless it is certain. `when` ends the sentence "The tool sent ...". */
export function noWrite(call: ToolCall, write: Write | undefined, when: string): Verdict {
  if (!write) return PASS;
  if (write.grade === 'unknown')
    return untested(`${call.operation} ${write.text}, and the browser cannot see whether that changed anything.`);
  const level = write.grade === 'certain' ? 'error' : 'warning';
  const message = `${named(call.request.tool)} ${write.text} ${when}.`;
  return fail(locate(call, 'response'), message, { cause: call.operation, level });
}
