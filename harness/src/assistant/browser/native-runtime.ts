import { EventEmitter, once } from 'node:events';
import { isObject, parseJson, walk } from '@seamline/protocols/json';
import type { Tool } from '@seamline/protocols/webmcp/tool';
import type { CDPSession, Page } from 'playwright-core';
import type { ToolResult } from '../../core/trace/trace.ts';
import { evaluateApart } from './evaluate.ts';
import type { Runtime } from './runtime.ts';

const STATUS = { Completed: 'completed', Canceled: 'canceled', Error: 'error' } as const;

interface Entry {
  session: CDPSession;
  frameId: string;
  tool: Tool;
  completed?: Promise<void>;
}

/** The schemas of a frame's own tools, as JSON text, which keeps the order of their members. */
async function schemasInPage(): Promise<[string, string | undefined][]> {
  // In Chromium 156 a frame's own listing at times never ends. That of a parent of the same origin holds its tools too.
  let outermost = document;
  while (outermost.defaultView?.frameElement) outermost = outermost.defaultView.frameElement.ownerDocument;
  const context = outermost.modelContext ?? {};
  const tools: { name: string; inputSchema?: unknown; window: Window }[] = await Reflect.get(context, 'getTools').call(
    context,
  );
  return tools.filter((tool) => tool.window === window).map((tool) => [tool.name, JSON.stringify(tool.inputSchema)]);
}

/** Chromium 156 leaves a schema with a Latin-1 letter, such as "é", out of `toolsAdded`. */
async function complete({ session, frameId, tool }: Entry): Promise<void> {
  if (tool.inputSchema !== undefined) return;
  // A frame that has gone takes its tools with it.
  const schemas = await evaluateApart(session, frameId, schemasInPage).catch(() => []);
  tool.inputSchema = parseJson(new Map(schemas).get(tool.name) ?? undefined);
}

/** Starts a call of one of a frame's own tools. The DevTools domain reports it like one of its own. */
async function startInPage(name: string, json: string): Promise<void> {
  const context = document.modelContext ?? {};
  const tools: { name: string; window: Window }[] = await Reflect.get(context, 'getTools').call(context);
  const tool = tools.find((each) => each.window === window && each.name === name);
  if (!tool) throw new Error(`${name} is no longer on offer.`);
  const call: Promise<unknown> = Reflect.get(context, 'executeTool').call(context, tool, JSON.parse(json));
  call.catch(() => undefined);
}

function hasOnlyAsciiNames(input: unknown): boolean {
  const names: string[] = [];
  walk(input, (node) => void names.push(...(isObject(node) ? Object.keys(node) : [])));
  return /^\p{ASCII}*$/u.test(names.join(''));
}

/** The browser's own WebMCP, through the DevTools domain. It must be attached before the tab navigates. */
export async function nativeRuntime(page: Page, cdp: CDPSession, onChange: () => void): Promise<Runtime> {
  let entries: Entry[] = [];
  const frameUrls = new Map<string, string>();
  const results = new Map<string, ToolResult>();
  const starting: { name: string; started(invocationId: string): void }[] = [];
  const changes = new EventEmitter().setMaxListeners(0);

  function keep(kept: Entry[]): void {
    entries = kept.sort((a, b) => Number('frame' in a.tool) - Number('frame' in b.tool));
    changes.emit('change');
    onChange();
  }
  const drop = (isGone: (entry: Entry) => boolean): void => keep(entries.filter((entry) => !isGone(entry)));

  async function listen(session: CDPSession, sessionUrl?: string): Promise<void> {
    session.on('WebMCP.toolsAdded', ({ tools }) => {
      const added = tools.map(({ name, description, inputSchema, annotations, frameId, backendNodeId, stackTrace }) => {
        // The scripts that Seamline adds have no URL.
        const caller = stackTrace?.callFrames.find(({ url }) => url);
        const source = caller && `${caller.url}:${caller.lineNumber + 1}`;
        const kind = backendNodeId === undefined ? 'script' : 'form';
        const frame = frameUrls.get(frameId) ?? sessionUrl;
        const tool: Tool = { name, description, inputSchema, hints: annotations ?? {}, kind, source };
        return { session, frameId, tool: frame ? { ...tool, frame } : tool };
      });
      keep([...entries, ...added]);
    });
    session.on('WebMCP.toolsRemoved', ({ tools }) =>
      drop(({ frameId, tool }) => tools.some((gone) => gone.frameId === frameId && gone.name === tool.name)),
    );
    // Neither a navigation nor the removal of a frame sends `toolsRemoved`.
    session.on('Page.frameNavigated', ({ frame }) => {
      if (frame.parentId) frameUrls.set(frame.id, frame.url);
      drop(({ frameId }) => !frame.parentId || frameId === frame.id);
    });
    session.on('Page.frameDetached', (frame) => drop(({ frameId }) => frameId === frame.frameId));
    session.on('WebMCP.toolInvoked', ({ toolName, invocationId }) => {
      const index = starting.findIndex(({ name }) => name === toolName);
      if (index >= 0) starting.splice(index, 1)[0]?.started(invocationId);
    });
    // A response can overtake the id of its call, and a call that navigates gets a second one.
    session.on('WebMCP.toolResponded', ({ invocationId, status, output, errorText, exception }) => {
      if (results.has(invocationId)) return;
      // Chromium 156 leaves some results unparsed: one with a "¥" in it arrives as JSON text.
      const value = typeof output === 'string' ? (parseJson(output) ?? output) : output;
      const error = errorText || (exception && (exception.description ?? String(exception.value)));
      results.set(invocationId, { status: STATUS[status], output: value, error });
      changes.emit('change');
    });
    // An older browser has no such domain, and will turn out to have no `document.modelContext` either.
    await Promise.all([session.send('Page.enable'), session.send('WebMCP.enable').catch(() => undefined)]);
  }

  const attached = new WeakSet<object>([page.mainFrame()]);
  page.on('framenavigated', async (frame) => {
    if (attached.has(frame)) return;
    attached.add(frame);
    // Only a frame in a process of its own has a session, and the tab's session reports all others.
    await page
      .context()
      .newCDPSession(frame)
      .then((session) => listen(session, frame.url()))
      .catch(() => attached.delete(frame));
  });
  await listen(cdp);

  async function until<Value>(read: () => Value | undefined): Promise<Value> {
    for (let value = read(); ; value = read()) {
      if (value !== undefined) return value;
      await once(changes, 'change');
    }
  }
  const entryOf = (name: string): Entry | undefined => entries.find(({ tool }) => tool.name === name);

  /** Gives the call's id. Chromium 156 refuses `invokeTool` for an input with a member such as "stückzahl". */
  async function start(session: CDPSession, frameId: string, toolName: string, input: unknown): Promise<string> {
    if (hasOnlyAsciiNames(input)) {
      return (await session.send('WebMCP.invokeTool', { frameId, toolName, input: Object(input) })).invocationId;
    }
    const invocationId = new Promise<string>((started) => starting.push({ name: toolName, started }));
    await evaluateApart(session, frameId, startInPage, toolName, JSON.stringify(input));
    return invocationId;
  }

  return {
    name: 'native',
    async tools() {
      const listed = entries;
      for (const entry of listed) entry.completed ??= complete(entry);
      await Promise.all(listed.map(({ completed }) => completed));
      return listed.map(({ tool }) => tool);
    },
    offered: async (name) => void (await until(() => entryOf(name))),
    async invoke(toolName, input, signal) {
      const { session = cdp, frameId = '' } = entryOf(toolName) ?? {};
      const invocationId = await start(session, frameId, toolName, input);
      const cancel = (): Promise<unknown> =>
        session.send('WebMCP.cancelInvocation', { invocationId }).catch(() => undefined);
      if (signal?.aborted) void cancel();
      signal?.addEventListener('abort', cancel);
      const result = await until(() => results.get(invocationId));
      results.delete(invocationId);
      return result;
    },
  };
}
