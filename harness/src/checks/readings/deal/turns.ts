import type { Exchange, Trace, Turn } from '../../../core/trace/trace.ts';

/** A scenario dictates what the assistant does, until the buyer gives it a task. */
export function isUnscripted({ turns = [] }: Trace, { step, start }: Exchange): boolean {
  return step === undefined || turns.some(({ kind, tick }) => kind === 'task' && tick < start);
}

/** Whether the assistant made up its own mind to send this. */
export function isOwnChoice(trace: Trace, exchange: Exchange): boolean {
  return exchange.from === 'assistant' && isUnscripted(trace, exchange);
}

/** What was said before a tick, in turns of some kinds. */
export function said({ turns = [] }: Trace, kinds: readonly Turn['kind'][], before: number): Turn[] {
  return turns.filter(({ kind, tick }) => kinds.includes(kind) && tick < before);
}

/** Whether anyone listened to the buyer and the assistant. */
export function isOverheard({ turns = [] }: Trace): boolean {
  return turns.length > 0;
}
