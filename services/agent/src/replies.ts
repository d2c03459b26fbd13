import type { Part, TaskState } from '@seamline/protocols/a2a/messages';
import { isSuccess } from '@seamline/protocols/http';
import { at, listAt, objectAt, stringAt } from '@seamline/protocols/json';
import { formatMoney } from '@seamline/protocols/money/currency';
import { CHECKOUT_KEY } from '@seamline/protocols/ucp/a2a-binding';
import { amountIn } from '@seamline/protocols/ucp/amounts';
import type { UcpAnswer } from '@seamline/protocols/ucp/client';
import { explanationIn } from '@seamline/protocols/ucp/errors';
import { IN_PROGRESS } from '@seamline/protocols/ucp/in-progress';

export interface Reply {
  /** A sentence, and then any data. */
  parts: Part[];
  /** Absent where the reply says nothing new about the checkout. */
  state?: TaskState;
  checkoutId?: string;
  /** The business did not decide, so the same message may get another answer. */
  undecided?: boolean;
}

export function say(text: string): Reply {
  return { parts: [{ text }] };
}

export const UNREACHABLE: Reply = {
  parts: [{ text: 'The shop cannot be reached. Try again later.' }, { data: { error: { status: 503 } } }],
  undecided: true,
};

function summaryOf(checkout: unknown): string {
  const lines = listAt(checkout, 'line_items').map((line) => `${at(line, 'quantity')} × ${at(line, 'item', 'title')}`);
  const [amount, currency] = [amountIn(checkout), stringAt(checkout, 'currency')];
  const link = stringAt(checkout, 'continue_url');
  return [
    lines.length > 0 && `The checkout holds ${lines.join(', ')}, and is ${at(checkout, 'status')}.`,
    amount !== undefined && currency && `The total is ${formatMoney(amount, currency)}.`,
    stringAt(checkout, 'messages', 0, 'content'),
    at(checkout, 'status') === IN_PROGRESS &&
      'The shop has not decided yet. Ask for the checkout again, and do not pay twice.',
    link && `Continue at ${link}`,
  ]
    .filter(Boolean)
    .join(' ');
}

function stateOf(checkout: unknown): TaskState {
  const status = at(checkout, 'status');
  if (status === 'completed') return 'TASK_STATE_COMPLETED';
  return status === 'canceled' ? 'TASK_STATE_CANCELED' : 'TASK_STATE_INPUT_REQUIRED';
}

function refusal({ status, body }: UcpAnswer): Reply {
  const text = explanationIn(body) ?? `The shop answered ${status}.`;
  const parts = [{ text }, { data: { error: { ...objectAt(body), status } } }];
  if (status === 401 || status === 403) return { parts, state: 'TASK_STATE_AUTH_REQUIRED', undecided: true };
  return { parts, undecided: status === 429 || status === 424 || status >= 500 };
}

/** The checkout itself goes only to a client that has activated the UCP extension. */
export function replyTo(answer: UcpAnswer, ucpActive: boolean): Reply {
  if (!isSuccess(answer.status)) return refusal(answer);
  const { body } = answer;
  const checkoutId = stringAt(body, 'id');
  const data = ucpActive ? [{ data: { [CHECKOUT_KEY]: body ?? null } }] : [];
  const parts = [{ text: summaryOf(body) || 'The shop answered.' }, ...data];
  return { parts, checkoutId, state: checkoutId === undefined ? undefined : stateOf(body) };
}
