import type { Tool } from '@seamline/protocols/webmcp/tool';
import type { ToolResult } from '../../trace/trace.ts';

export type RuntimeName = 'native' | 'polyfill';

/** How tools are listed and called in one tab. */
export interface Runtime {
  name: RuntimeName;
  tools(): Promise<Tool[]>;
  /** Resolves once the page offers a tool of that name, and never if it does not. */
  offered(name: string): Promise<void>;
  invoke(name: string, input: unknown): Promise<ToolResult>;
}
