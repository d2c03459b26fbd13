import type { Message } from '@seamline/protocols/ucp/model/primitives';
import type { Checkout } from '@seamline/protocols/ucp/model/schemas';
import { type Details, FIELDS, isField } from './fields.ts';

const LONGEST_TEXT = 240;

export function clip(text: string, longest = LONGEST_TEXT): string {
  return text.length > longest ? `${text.slice(0, longest)}…` : text;
}

/** Asks for a field of the form, if that is what `name` is. */
export function askFor(name: unknown): string | undefined {
  if (typeof name !== 'string' || !isField(name)) return undefined;
  return `Enter your ${FIELDS[name][0].replace(/^./, (letter) => letter.toLowerCase())}.`;
}

/** The business has not seen what was typed, and still asks for it. */
export function withoutAnswered<Shown extends { messages: string[] }>(shown: Shown, typed: Details): Shown {
  const answered = Object.entries(typed).flatMap(([name, text]) => (text.trim() ? askFor(name) : []));
  return { ...shown, messages: shown.messages.filter((message) => !answered.includes(message)) };
}

const MISSING: readonly [RegExp, string][] = [
  [/selected_option_id$/, 'Choose how to get your order.'],
  [/selected_destination_id$|fulfillment$/, 'Choose where to get your order.'],
  [/line_items$/, 'There is nothing in this checkout.'],
];

/** A business tells a platform what is missing, in the protocol's terms. Its other messages are meant for the buyer. */
export function inWords({ code, path = '', content }: Message): string {
  const own = askFor(path.split('.').at(-1)) ?? MISSING.find(([place]) => place.test(path))?.[1];
  return (code === 'missing' && own) || clip(content);
}

export const CLOSED: Partial<Record<Checkout['status'], string>> = {
  complete_in_progress: 'This order is still being placed. Do not place it again.',
  completed: 'This order has already been placed.',
  canceled: 'This checkout has expired or was canceled. Nothing was charged.',
};

/** Why a checkout has not become an order. */
export function obstacleIn({ status, messages }: Checkout): string {
  const error = messages?.find(({ type }) => type === 'error');
  return CLOSED[status] ?? (error ? inWords(error) : 'The order was not placed.');
}

export const CHANGED = 'The order changed while you were approving it, so nothing was charged. Review it again.';
