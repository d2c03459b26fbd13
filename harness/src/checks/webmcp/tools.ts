import { holdsFailure, type Tool } from '@seamline/protocols/webmcp/tool';
import { type Located, locate } from '../../core/trace/message.ts';
import type { Answer, PageView } from '../../core/trace/page.ts';
import { type ToolCall, type ToolList, type Trace, toolLists, view } from '../../core/trace/trace.ts';

/** A tool, at its place in a list. */
export interface Offer {
  tool: Tool;
  list: ToolList;
  place: Located;
}

/** Each tool where it is first on offer, and again wherever it differs. */
export const offers = view((trace: Trace): Offer[] => {
  const first = new Map<string, Offer>();
  for (const list of toolLists(trace)) {
    for (const [index, tool] of (list.response?.tools ?? []).entries()) {
      const key = JSON.stringify(tool);
      if (!first.has(key)) first.set(key, { tool, list, place: locate(list, 'response', ['tools', index]) });
    }
  }
  return [...first.values()];
});

/** An observed page, at a moment when its tools were listed. */
export interface Visit extends PageView {
  url: string;
  list: ToolList;
  tools: Tool[];
  place: Located;
}

export const visits = view((trace: Trace): Visit[] =>
  toolLists(trace).flatMap((list) => {
    const { page, tools = [] } = list.response ?? {};
    return page ? { ...page, url: list.request.url, list, tools, place: locate(list, 'response') } : [];
  }),
);

/** A tool's name, with the line that registered it if the browser gave one. */
export function named({ name, source }: { name: string; source?: string }): string {
  return source ? `${name} (${source})` : name;
}

/** What the buyer first answered during an observed call, if the page asked. */
export function answerTo({ response }: ToolCall): Answer | undefined {
  return response?.observed?.effects.find((effect) => effect.kind === 'question')?.answer;
}

/** Whether a call threw, or marks its answer as a failure. No words are read: they may be in any language. */
export function failed({ response }: ToolCall): boolean {
  return response !== undefined && (response.status === 'error' || holdsFailure(response.output));
}

/** An answer without its numbers, which may differ between two that say the same. */
export function wording(value: unknown): string | undefined {
  return JSON.stringify(value)?.replace(/\d+/g, '0');
}
