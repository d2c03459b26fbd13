import type { Tool } from '@seamline/protocols/webmcp/tool';
import { grouped } from '../../../core/trace/lookup.ts';
import { view } from '../../../core/trace/trace.ts';

/** A name or a description without its case, spaces and punctuation. */
export function gist(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

/** Looks up the tools of a list that read like a given one in some respect. */
export function alikeIn(read: (tool: Tool) => string): (tool: Tool, offered: readonly Tool[]) => readonly Tool[] {
  const groupsOf = view((offered: readonly Tool[]) => grouped(offered, read));
  return (tool, offered) => groupsOf(offered).get(read(tool)) ?? [];
}

export const namedAlike = alikeIn(({ name }) => gist(name));
const describedAlike = alikeIn(({ description }) => gist(description));

/** Another tool that writes, and that its name or its description does not set apart from this one. */
export function twinOf(tool: Tool, offered: readonly Tool[]): Tool | undefined {
  if (tool.hints.readOnly) return undefined;
  const isRival = ({ name, hints }: Tool): boolean => name !== tool.name && !hints.readOnly;
  const described = gist(tool.description) === '' ? [] : describedAlike(tool, offered);
  return namedAlike(tool, offered).find(isRival) ?? described.find(isRival);
}
