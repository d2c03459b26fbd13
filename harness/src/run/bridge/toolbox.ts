import type { Tool } from '@seamline/protocols/webmcp/tool';
import type { ToolResult } from '../../core/trace/trace.ts';

/** Tools that the bridge can offer to an outside assistant. */
export interface Toolbox {
  list(): Promise<readonly Tool[]>;
  call(name: string, input: object): Promise<ToolResult>;
  /** Calls back whenever the list has changed, until the returned function is called. */
  watch?(listener: () => void): () => void;
}
