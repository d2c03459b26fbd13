import type { Tool } from '@seamline/protocols/webmcp/tool';
import { within } from '../../core/deadline.ts';
import type { Answer } from '../../core/trace/page.ts';
import type { ToolCall, ToolResult } from '../../core/trace/trace.ts';
import type { Parties, Timing, Traffic } from '../../testbed/parts.ts';
import { type Attendance, attend } from '../browser/buyer.ts';
import type { Observer } from '../browser/observer.ts';
import type { Question } from '../browser/question.ts';
import type { Tab } from '../browser/tab.ts';

export interface ToolRequest {
  name: string;
  input: object;
  /** What the buyer answers if the page asks. Without it nobody is at the screen. */
  confirm?: Answer;
  deliberate?: boolean;
  /** The call is made twice at once, and the buyer answers one question. */
  twice?: boolean;
  /** What to advise if the page has no tool of that name. */
  ifAbsent?: string;
}

export const PAGE_HOP = { protocol: 'webmcp', from: 'assistant', to: 'page' } as const;

/** Whether the buyer may say yes of their own accord, where no step has told them to. */
export function mayApprove({ target }: Parties): boolean {
  return !target || target.config.allow.orders;
}

function doubtAbout(questions: readonly Question[], answer: Answer, { target }: Parties): string {
  const labels = questions.flatMap(({ buttons }) => buttons.map(({ label }) => JSON.stringify(label)));
  if (labels.length === 0) return '';
  const choice = answer === 'decline' ? answer : 'approve';
  const other = choice === 'decline' ? 'approve' : 'decline';
  const also = target?.config.dialog?.[other]?.length ? '' : `, and its opposite under dialog.${other}`;
  return `The buyer saw the buttons ${labels.slice(0, 12).join(', ')} and could not tell which one means "${choice}". Name it under dialog.${choice} in the config${also}.`;
}

/** Calls a tool through the tap, with the buyer at the screen if the request has one. */
export async function callTool(
  testbed: Parties & Traffic & Timing,
  tab: Tab,
  observer: Observer | undefined,
  tool: Tool,
  { name, input, confirm, deliberate, twice }: ToolRequest,
): Promise<ToolResult> {
  const { tap, timeoutMs } = testbed;
  const { runtime } = tab;
  let doubts: Question[] = [];

  async function invoke(delivered: unknown, withdrawn?: AbortSignal): Promise<ToolResult> {
    const expiry = new AbortController();
    const signal = withdrawn ? AbortSignal.any([withdrawn, expiry.signal]) : expiry.signal;
    return within(timeoutMs, runtime.invoke(name, delivered, signal), () => {
      expiry.abort();
      const unattended = tool.hints.readOnly ? '' : 'If it waits for the buyer, add "confirm: approve" to the step.';
      const hint = confirm ? doubtAbout(doubts, confirm, testbed) : unattended;
      return `${name} did not answer within ${timeoutMs} ms. ${hint}`.trim();
    }).catch((error: unknown) => {
      // A tool whose dialog the buyer cannot read has done nothing wrong.
      if (!confirm || !expiry.signal.aborted || !doubts.some(({ isDialog }) => isDialog)) throw error;
      return { status: 'canceled', error: doubtAbout(doubts, confirm, testbed) };
    });
  }

  const attendance: Attendance | undefined = confirm && {
    answer: confirm,
    form: tool.kind === 'form' && !tool.hints.autosubmit ? name : undefined,
    once: twice,
    labels: testbed.target?.config.dialog,
    onDoubt(questions) {
      doubts = questions;
    },
    // On the polyfill a tool cannot learn that its call was withdrawn.
    leftOver: runtime.name === 'native' && mayApprove(testbed) ? 'approve' : 'decline',
    atRest: async () => observer?.settle('link'),
    onAnswer(shown, answer) {
      doubts = [];
      observer?.asked(answer);
      tap.decide({ askedBy: 'page', shown, approved: answer === 'approve' });
    },
  };

  const request = { url: tab.page.url(), tool, input, runtime: runtime.name, confirm };
  const pass = (deliver: (input: unknown) => Promise<ToolResult>): Promise<ToolResult> =>
    tap.pass<ToolCall>({ ...PAGE_HOP, operation: name, deliberate, kind: 'tool', request }, (sent) =>
      deliver(sent.input),
    );
  /** The second call lies within the first one's exchange, whose observation covers both. */
  async function together(delivered: unknown, withdrawn?: AbortSignal): Promise<ToolResult> {
    const [first] = await Promise.all([invoke(delivered, withdrawn), pass(invoke).catch(() => undefined)]);
    return first;
  }
  const call = twice ? together : invoke;

  return pass(async (delivered) => {
    const end = await observer?.begin(tool.hints.readOnly);
    const result = await (attendance
      ? attend(tab, attendance, (withdrawn) => call(delivered, withdrawn))
      : call(delivered));
    return end ? { ...result, observed: await end() } : result;
  });
}
