import type { Tool } from '@seamline/protocols/webmcp/tool';

function gist(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

/** Another tool that writes, and that neither name nor description sets apart from this one. */
export function twinOf(tool: Tool, offered: readonly Tool[]): Tool | undefined {
  if (tool.hints.readOnly) return undefined;
  const [name, description] = [gist(tool.name), gist(tool.description)];
  return offered.find(
    (other) =>
      other.name !== tool.name &&
      !other.hints.readOnly &&
      (gist(other.name) === name || (description !== '' && gist(other.description) === description)),
  );
}
