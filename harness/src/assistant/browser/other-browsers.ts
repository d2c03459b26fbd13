import type { PageTool } from './witness.ts';

/** Gives a page the API of early 2026, on top of today's. */
export function earlyApiInPage(): void {
  const context = document.modelContext;
  if (!context) return;
  const register = context.registerTool.bind(context);
  const registrations = new Map<string, AbortController>();
  const requestUserInteraction = async (ask: () => unknown): Promise<unknown> => ask();
  const early = {
    registerTool(tool: PageTool, options?: { signal?: AbortSignal }): Promise<void> {
      const registration = new AbortController();
      if (!registrations.has(tool.name)) registrations.set(tool.name, registration);
      options?.signal?.addEventListener('abort', () => early.unregisterTool(tool.name));
      const execute: PageTool['execute'] = (input, client) =>
        tool.execute(input, { ...client, requestUserInteraction });
      const noted = window.seamlineNotes?.note;
      noted?.({ kind: 'outdated', tool: tool.name, what: 'navigator.modelContext' });
      const registered = register({ ...tool, execute }, { signal: registration.signal }).catch(() => undefined);
      // The polyfills of that time, such as @mcp-b/global 1, return a handle.
      return Object.assign(registered, { unregister: () => early.unregisterTool(tool.name) });
    },
    unregisterTool(name: string): void {
      registrations.get(name)?.abort();
      registrations.delete(name);
    },
    clearContext(): void {
      for (const name of registrations.keys()) early.unregisterTool(name);
    },
    provideContext({ tools = [] }: { tools?: PageTool[] } = {}): void {
      early.clearContext();
      for (const tool of tools) void early.registerTool(tool);
    },
  };
  Object.defineProperty(Navigator.prototype, 'modelContext', { value: early, configurable: true });
  const { registerTool: _, ...removed } = early;
  Object.assign(context, removed);
}

/** Makes a page look as it does to most visitors. */
export function hideWebMcpInPage(): void {
  for (const holder of [document, Document.prototype]) Reflect.deleteProperty(holder, 'modelContext');
}
