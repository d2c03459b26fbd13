import type { Tool } from '@seamline/protocols/webmcp/tool';
import type { RuntimeName } from '../../core/trace/page.ts';
import type { ToolResult } from '../../core/trace/trace.ts';

export type { RuntimeName };

/** How tools are listed and called in one tab. */
export interface Runtime {
  name: RuntimeName;
  /** Those of the top document come first, and a name means the first tool that has it. */
  tools(): Promise<Tool[]>;
  /** Resolves once the page offers a tool of that name, and never if it does not. */
  offered(name: string): Promise<void>;
  /** The signal withdraws the call. */
  invoke(name: string, input: unknown, signal?: AbortSignal): Promise<ToolResult>;
}
