import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { parseJson } from '@seamline/protocols/json';
import type { Tool } from '@seamline/protocols/webmcp/tool';
import type { CDPSession, Page } from 'playwright-core';
import { messageOf } from '../../core/errors.ts';
import type { ToolResult } from '../../core/trace/trace.ts';
import { evaluate, evaluateLoaded, isNavigation } from './evaluate.ts';
import type { Runtime } from './runtime.ts';

interface Entry {
  name: string;
  description: string;
  inputSchema?: unknown;
  annotations?: { readOnlyHint?: boolean; untrustedContentHint?: boolean };
}

interface PolyfillContext extends EventTarget {
  getTools(): Promise<Entry[]>;
  executeTool(entry: Entry | undefined, json: string): Promise<string | null>;
}

type ToolDocument = Omit<Document, 'modelContext'> & { modelContext: PolyfillContext };

const CHANGED = 'seamlineToolsChanged';

/** Each document has a polyfill of its own. A frame of another origin is out of reach. */
async function listInPage(): Promise<Tool[]> {
  const frames = [...document.querySelectorAll('iframe')].flatMap(({ contentDocument }) => contentDocument ?? []);
  const tools: Tool[] = [];
  for (const one of [document, ...frames]) {
    const forms = [...one.querySelectorAll('form[toolname]')];
    const entries = (await (one as unknown as Partial<ToolDocument>).modelContext?.getTools()) ?? [];
    for (const { name, description, inputSchema, annotations } of entries) {
      const form = forms.find((each) => each.getAttribute('toolname') === name);
      const hints = form
        ? { autosubmit: form.hasAttribute('toolautosubmit') }
        : { readOnly: annotations?.readOnlyHint, untrustedContent: annotations?.untrustedContentHint };
      const schema = typeof inputSchema === 'string' ? JSON.parse(inputSchema) : inputSchema;
      const frame = one === document ? undefined : one.URL;
      tools.push({ name, description, inputSchema: schema, hints, kind: form ? 'form' : 'script', frame });
    }
  }
  return tools;
}

async function callInPage(name: string, json: string): Promise<string | null> {
  const frames = [...document.querySelectorAll('iframe')].flatMap(({ contentDocument }) => contentDocument ?? []);
  for (const one of [document, ...frames]) {
    const { modelContext } = one as unknown as ToolDocument;
    const entry = (await modelContext.getTools()).find((each) => each.name === name);
    if (entry) return modelContext.executeTool(entry, json);
  }
  throw new Error(`${name} is no longer on offer.`);
}

function linkedDataInPage(): string[] {
  return [...document.querySelectorAll('script[type="application/ld+json"]')].map(
    ({ textContent }) => textContent ?? '',
  );
}

/** WebMCP for a browser that has none. It takes effect with the tab's next navigation. */
export async function polyfillRuntime(page: Page, cdp: CDPSession, onChange: () => void): Promise<Runtime> {
  const polyfill = await readFile(createRequire(import.meta.url).resolve('@mcp-b/webmcp-polyfill/iife'), 'utf8');
  const source = `${polyfill}\n;document.modelContext?.addEventListener('toolchange', () => ${CHANGED}(''));`;
  const waiting: (() => void)[] = [];
  cdp.on('Runtime.bindingCalled', ({ name }) => {
    if (name !== CHANGED) return;
    for (const wake of waiting.splice(0)) wake();
    onChange();
  });
  await Promise.all([
    cdp.send('Runtime.enable'),
    cdp.send('Runtime.addBinding', { name: CHANGED }),
    cdp.send('Page.addScriptToEvaluateOnNewDocument', { source }),
  ]);
  const tools = (): Promise<Tool[]> => evaluateLoaded({ page, cdp }, listInPage);

  let submitted: Promise<unknown> | undefined;
  cdp.on('Page.frameRequestedNavigation', ({ reason }) => {
    if (reason.startsWith('formSubmission')) submitted = page.waitForEvent('domcontentloaded').catch(String);
  });

  async function answerOf(name: string, input: unknown): Promise<ToolResult> {
    submitted = undefined;
    try {
      const text = await evaluate(cdp, callInPage, name, JSON.stringify(input));
      const answered = text && text !== 'undefined';
      // The polyfill does not wait for the page that a form leads to, whose navigation begins a task later.
      if (!answered) await evaluate(cdp, () => new Promise((resolve) => setTimeout(resolve)));
      if (answered || !submitted) return { status: 'completed', output: parseJson(text ?? '') ?? text };
    } catch (error) {
      if (!isNavigation(error)) return { status: 'error', error: messageOf(error) };
    }
    // As in a browser with WebMCP, a call that leaves its document is answered by the next one's JSON-LD.
    await submitted;
    const blocks = await evaluateLoaded({ page, cdp }, linkedDataInPage);
    return { status: 'completed', output: blocks.map(parseJson) };
  }

  return {
    name: 'polyfill',
    tools,
    async offered(name) {
      for (;;) {
        const changed = new Promise<void>((resolve) => waiting.push(resolve));
        if ((await tools()).some((tool) => tool.name === name)) return;
        await changed;
      }
    },
    // The polyfill gives a tool no signal, so a withdrawn call is only no longer waited for.
    invoke: (name, input, signal) =>
      new Promise((resolve, reject) => {
        signal?.addEventListener('abort', () => resolve({ status: 'canceled' }));
        answerOf(name, input).then(resolve, reject);
      }),
  };
}
