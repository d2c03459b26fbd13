import { PASS, untested, type Verdict } from '../../core/check/check.ts';
import { type Trace, view } from '../../core/trace/trace.ts';
import { offers } from './tools.ts';

const COMMON_WORDS = /\b(the|and|with|from|for|this|that|your|its|what|when|which|of an?|to an?)\b/i;

/** Whether the page describes its tools in English. */
export const inEnglish = view((trace: Trace): boolean =>
  offers(trace).some(({ tool }) => COMMON_WORDS.test(tool.description)),
);

/** The verdict where a search for English words found nothing, which says nothing of a page in another language. */
export function noWordFound(trace: Trace): Verdict {
  return inEnglish(trace)
    ? PASS
    : untested('This check looks for English words, and the page does not seem to be in English. Review it yourself.');
}
