import { at, type JsonObject } from '@seamline/protocols/json';
import { UsageError } from '../../core/errors.ts';
import { unmetNeeds } from '../../discovery/unmet.ts';
import { type Draft, type Resending, resend } from './resend.ts';
import type { StudioSession } from './session.ts';
import { writtenStep } from './written.ts';

/** A message that was sent by hand, and what came of it. */
export interface Sent {
  name: string;
  exchange: number;
  /** Why the answer is not what was asked for, if it is not. */
  problem?: string;
  value?: unknown;
}

/** `left`: the message is known to have left, whatever the trace calls it after an edit. */
type Answered = Omit<Sent, 'exchange'> & { left?: boolean };

/** Keeps what came of a message in the session. If the message never left, that is the action's failure. */
async function recorded(session: StudioSession, send: () => Promise<Answered>): Promise<void> {
  const { exchanges } = session.testbed.tap;
  const before = exchanges.at(-1)?.id ?? 0;
  const { left, ...answered } = await send().finally(session.review);
  const own = exchanges.filter(({ id, kind }) => id > before && kind !== 'tools');
  // The assistant may first read a profile, a card or the checkout, and then refuse to go on.
  const exchange =
    own.find(({ operation }) => operation === answered.name) ?? (answered.problem && !left ? undefined : own[0]);
  if (exchange) session.sent = { ...answered, exchange: exchange.id };
  else if (answered.problem) throw new UsageError(answered.problem);
}

/** A scenario waits for a tool to come. By hand, the page has had its time. */
async function requireTool({ tab }: StudioSession, name: string): Promise<void> {
  const offers = (): boolean => tab.tools?.some((tool) => tool.name === name) ?? false;
  if (!offers()) await tab.look();
  if (offers()) return;
  const names = tab.tools?.map((tool) => tool.name).join(', ') || 'no tools';
  throw new UsageError(`The page does not offer ${name} now, so nothing was sent. It offers ${names}.`);
}

export async function sendStep(session: StudioSession, written: JsonObject): Promise<void> {
  const step = writtenStep(written, session.variables);
  const name = String(at(step.written, step.kind.key));
  await recorded(session, async () => {
    if (step.kind.key === 'page.call') await requireTool(session, name);
    const { report, value } = await session.take(step);
    return { name, problem: report.message, value };
  }).catch((error: unknown) => {
    // Any step may be tried on the team's parties. If one that they lack something for does not leave, that is why.
    const { target } = session.testbed;
    const gap = target && error instanceof UsageError && unmetNeeds(step.needs, target);
    throw gap ? new UsageError(`${name} was not sent. ${gap.reason}`) : error;
  });
}

export function sendAgain(session: StudioSession, draft: Draft, resending: Resending): Promise<void> {
  return recorded(session, async () => {
    const { status, value } = await resend(session.testbed, draft, resending);
    const name = draft.exchange.operation;
    return {
      name,
      value,
      left: true,
      problem: status >= 400 ? `${name} was answered with HTTP ${status}.` : undefined,
    };
  });
}
