import type { Mishap } from '../../core/trace/page.ts';

/** What the witness has noted in a document and its frames. */
export interface Notes {
  mishaps: Mishap[];
  /** The page has looked for a part of the API that browsers no longer have. */
  looksBack: boolean;
  /** When the timers that were set during loading are due: any of them, and those that seem to register tools. */
  due: { any: number; tools: number };
  /** Adds a mishap, with the line of the page that is running. */
  note(mishap: Mishap): void;
  /** Adds a mishap if an error comes from calling a removed method. A page that catches it may have another way. */
  noteError(message: unknown, source?: string, caught?: boolean): void;
}

export interface PageTool {
  name: string;
  annotations?: object;
  execute(input: unknown, client?: object): unknown;
}

declare global {
  interface Window {
    seamlineNotes?: Notes;
  }
}

/** Runs before a page's scripts and notes how they use the API. The page sees what a browser of today offers. */
export function witnessInPage(longestTimerMs: number, longestWaitMs: number): void {
  const lineNow = (): string | undefined => /(https?:\/\/\S+:\d+):\d+/.exec(new Error().stack ?? '')?.[1];
  const notes: Notes = (frameElement && parent.seamlineNotes) || {
    mishaps: [],
    looksBack: false,
    due: { any: 0, tools: 0 },
    note(mishap) {
      if (notes.mishaps.length < 100) notes.mishaps.push({ source: lineNow(), ...mishap });
    },
    noteError(message, source, caught = false) {
      const what = /\b(unregisterTool|provideContext|clearContext) is not a function/.exec(String(message))?.[1];
      if (!what) return;
      notes.looksBack = true;
      if (!caught) notes.mishaps = notes.mishaps.filter((one) => one.what !== what || !one.doubtful);
      notes.note({ kind: 'outdated', tool: '', what, source, doubtful: caught });
    },
  };
  Object.defineProperty(window, 'seamlineNotes', { value: notes });

  // The polyfill keeps an alias on `navigator`. A proxy at the end of the chain sees a look-up without answering it.
  for (const holder of [navigator, Navigator.prototype]) Reflect.deleteProperty(holder, 'modelContext');
  const watching =
    <Rest extends unknown[], Result>(trap: (target: object, key: PropertyKey, ...rest: Rest) => Result) =>
    (target: object, key: PropertyKey, ...rest: Rest): Result => {
      notes.looksBack ||= key === 'modelContext';
      return trap(target, key, ...rest);
    };
  Object.setPrototypeOf(Navigator.prototype, new Proxy({}, { get: watching(Reflect.get), has: watching(Reflect.has) }));

  addEventListener('error', ({ message, filename, lineno }) => notes.noteError(message, `${filename}:${lineno}`));
  addEventListener('unhandledrejection', ({ reason }) => notes.noteError(reason));

  // A timer that registers tools is waited for whenever it is set, but a poll not for ever.
  let [loading, awaitedTimers] = [true, 0];
  addEventListener('load', () => setTimeout(() => (loading = false)));
  window.setTimeout = new Proxy(setTimeout, {
    apply(start, _, args) {
      const due = Date.now() + Number(args[1]);
      const registers = /registerTool|provideContext/.test(String(args[0]));
      if (registers && Number(args[1]) <= longestWaitMs && awaitedTimers++ < 5)
        for (const kind of ['any', 'tools'] as const) notes.due[kind] = Math.max(notes.due[kind], due);
      if (loading && Number(args[1]) <= longestTimerMs) {
        notes.due.any = Math.max(notes.due.any, due);
        if (/tool|modelContext/i.test(`${args[0]?.name} ${args[0]}`)) notes.due.tools = Math.max(notes.due.tools, due);
      }
      return Reflect.apply(start, window, args);
    },
  });

  /** A tool that calls `requestUserInteraction` without testing for it gets one, so that it can be tried. */
  function withInteraction(tool: PageTool, source?: string): PageTool {
    const mentions = String(tool.execute).match(/requestUserInteraction\(?/g);
    if (mentions?.join() !== 'requestUserInteraction(') return tool;
    const mishap = { kind: 'outdated', tool: tool.name, what: 'requestUserInteraction', source } as const;
    notes.note({ ...mishap, doubtful: true });
    const requestUserInteraction = async (ask: () => unknown): Promise<unknown> => {
      notes.note(mishap);
      return ask();
    };
    return { ...tool, execute: (input, client) => tool.execute(input, { ...client, requestUserInteraction }) };
  }

  const context = document.modelContext;
  if (!context) return;
  const register = context.registerTool.bind(context);
  context.registerTool = (given, options) => {
    const tool: PageTool = Object(given);
    const about = { tool: String(tool.name), source: lineNow() };
    const hints = Object.keys(tool.annotations ?? {});
    const misplaced = [
      ...Object.keys(tool).filter((key) => /Hint$/.test(key) && !hints.includes(key)),
      ...Object.keys(tool).filter(
        (key) => /^(parameters|input_?schema|schema)$/i.test(key) && !('inputSchema' in tool),
      ),
      ...hints.filter(
        (key) => /^(read_?only|consequential|untrusted_?content)/i.test(key) && !hints.includes(`${key}Hint`),
      ),
    ].filter((key) => !hints.includes(key) || !/^(readOnly|consequential|untrustedContent)Hint$/.test(key));
    for (const what of misplaced) notes.note({ kind: 'ignored-member', ...about, what });
    const registered = register(withInteraction(tool, about.source), options);
    return Promise.resolve(registered).catch((error: Error) => {
      if (!options?.signal?.aborted) notes.note({ kind: 'rejected', ...about, what: String(error) });
      throw error;
    });
  };
}
