import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { parseJson } from '@seamline/protocols/json';
import type { Tool } from '@seamline/protocols/webmcp/tool';
import type { CDPSession } from 'playwright-core';
import { messageOf } from '../../errors.ts';
import { evaluate } from './evaluate.ts';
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

declare const document: Omit<Document, 'modelContext'> & { modelContext: PolyfillContext };

async function listInPage(): Promise<Tool[]> {
  const forms = [...document.querySelectorAll('form[toolname]')];
  return (await document.modelContext.getTools()).map(({ name, description, inputSchema, annotations }) => {
    const form = forms.find((one) => one.getAttribute('toolname') === name);
    const hints = form
      ? { autosubmit: form.hasAttribute('toolautosubmit') }
      : { readOnly: annotations?.readOnlyHint, untrustedContent: annotations?.untrustedContentHint };
    const schema = typeof inputSchema === 'string' ? JSON.parse(inputSchema) : inputSchema;
    return { name, description, inputSchema: schema, hints, kind: form ? 'form' : 'script' };
  });
}

async function waitInPage(name: string): Promise<void> {
  for (;;) {
    const changed = new Promise((resolve) =>
      document.modelContext.addEventListener('toolchange', resolve, { once: true }),
    );
    if ((await document.modelContext.getTools()).some((entry) => entry.name === name)) return;
    await changed;
  }
}

async function callInPage(name: string, json: string): Promise<string | null> {
  const entry = (await document.modelContext.getTools()).find((one) => one.name === name);
  return document.modelContext.executeTool(entry, json);
}

/** WebMCP for a browser that has none. It takes effect with the tab's next navigation. */
export async function polyfillRuntime(cdp: CDPSession): Promise<Runtime> {
  const source = await readFile(createRequire(import.meta.url).resolve('@mcp-b/webmcp-polyfill/iife'), 'utf8');
  await cdp.send('Page.addScriptToEvaluateOnNewDocument', { source });
  return {
    name: 'polyfill',
    tools: () => evaluate(cdp, listInPage),
    offered: (name) => evaluate(cdp, waitInPage, name),
    invoke: (name, input) =>
      evaluate(cdp, callInPage, name, JSON.stringify(input)).then(
        (text) => ({ status: 'completed', output: parseJson(text ?? '') ?? text }),
        (error: unknown) => ({ status: 'error', error: messageOf(error) }),
      ),
  };
}
