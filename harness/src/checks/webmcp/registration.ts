import { type Check, fail, holds, orPass, type Verdict, webmcp } from '../../core/check/check.ts';
import { inside, locate } from '../../core/trace/message.ts';
import type { Mishap } from '../../core/trace/page.ts';
import { type Trace, toolCalls } from '../../core/trace/trace.ts';
import { onEach } from '../on-each.ts';
import { ONE_PAGE, patchCall, patchTool } from './patches.ts';
import { failed, named, type Visit, visits } from './tools.ts';

type Wording = (mishap: Mishap, subject: string, visit: Visit) => { message: string; cause: string; mild?: boolean };

/** One verdict for each mishap of a kind, or a pass for a visit without any. */
function* judgeMishaps(trace: Trace, kind: Mishap['kind'], word: Wording): Iterable<Verdict> {
  for (const visit of visits(trace)) {
    if (visit.arrival === 'without') continue;
    const failures = visit.mishaps.flatMap((mishap, index) => {
      if (mishap.kind !== kind) return [];
      const subject = named({ name: mishap.tool || 'The page', source: mishap.source });
      const { message, cause, mild = mishap.doubtful } = word(mishap, subject, visit);
      const place = inside(visit.place, 'page', 'mishaps', index);
      return fail(place, message, mild ? { cause, level: 'warning' } : { cause });
    });
    yield* orPass(failures);
  }
}

export const registrationAccepted: Check = {
  id: 'webmcp/registration-accepted',
  level: 'error',
  rule: 'The browser accepts every call of registerTool.',
  source: webmcp('ModelContext Interface'),
  advice:
    'A name has 1 to 128 letters, digits, "_", "." or "-", and a description is required. Before registering a name again, abort the signal given to registerTool.',
  judge: (trace) =>
    judgeMishaps(trace, 'rejected', ({ tool, what }, subject, { tools }) => ({
      message: `The browser refused to register ${subject}. ${what}`,
      // A header or an option that is wrong for one tool is wrong for all.
      cause: /^(Security|NotAllowed)Error/.test(what) ? what : tool,
      // After a refused duplicate, an agent still finds the tool.
      mild: tools.some(({ name }) => name === tool),
    })),
  faults: [
    {
      id: 'tool-name-refused',
      summary: 'The page registers a tool with a space in its name.',
      culprit: 'page',
      scenario: ONE_PAGE,
      pageScript: patchTool('get_product', "name: 'get product'"),
    },
  ],
};

export const membersRead: Check = {
  id: 'webmcp/members-read',
  level: 'warning',
  rule: "A tool's schema and hints are where the browser reads them.",
  source: webmcp('ModelContextTool Dictionary'),
  advice: 'The schema is inputSchema. readOnlyHint, consequentialHint and untrustedContentHint belong in annotations.',
  judge: (trace) =>
    judgeMishaps(trace, 'ignored-member', ({ tool, what }, subject) => ({
      message: `The browser ignores the member ${what} of ${subject}, so no agent sees it.`,
      cause: `${tool} ${what}`,
    })),
  faults: [
    {
      id: 'tool-hint-misspelt',
      summary: 'The page writes readOnly for readOnlyHint.',
      culprit: 'page',
      scenario: ONE_PAGE,
      pageScript: patchTool('get_product', 'annotations: { readOnly: true }'),
    },
  ],
};

export const formSound: Check = {
  id: 'webmcp/form-sound',
  level: 'error',
  rule: 'A form that is meant as a tool becomes one, and an agent can fill it in.',
  source: webmcp('Declarative WebMCP'),
  advice: 'Give the form a toolname of its own and a tooldescription, and each field a name.',
  judge: (trace) =>
    judgeMishaps(trace, 'form', ({ tool, what }, _, { url }) => ({
      message: `${tool ? `The form ${tool}` : 'A form'} at ${url} ${what}.`,
      cause: `${tool} ${what}`,
    })),
  faults: [
    {
      id: 'form-without-description',
      summary: 'A form has a toolname and no tooldescription.',
      culprit: 'page',
      scenario: ONE_PAGE,
      pageScript: `addEventListener('DOMContentLoaded', () =>
        document.querySelector('form').setAttribute('toolname', 'find_tea'))`,
    },
  ],
};

const ABORT = 'Give registerTool a signal, and abort that.';
const INSTEAD: Record<string, string> = {
  'navigator.modelContext': "Today's browser sees no tool that is registered there. Use document.modelContext.",
  requestUserInteraction: "It is gone, so the call throws. Await the page's own dialog inside execute.",
  provideContext: 'It is gone, so no tool is registered. Call registerTool for each.',
  unregisterTool: `It is gone, so the tool stays. ${ABORT}`,
  clearContext: `It is gone, so the tools stay. ${ABORT}`,
};

export const currentApi: Check = {
  id: 'webmcp/current-api',
  level: 'error',
  rule: 'A page does not depend on parts of WebMCP that browsers have removed.',
  source: webmcp('Extensions to Document'),
  advice:
    "Register the tools with document.modelContext.registerTool. Seamline supplied the old API so that they could be tried, and your visitors' browsers do not.",
  judge: (trace) =>
    judgeMishaps(trace, 'outdated', ({ what }, subject) => ({
      message: `${subject} depends on ${what}. ${INSTEAD[what]}`,
      cause: what,
    })),
  faults: [
    {
      id: 'tool-on-navigator',
      summary: 'The page registers a tool with navigator.modelContext.',
      culprit: 'page',
      scenario: ONE_PAGE,
      pageScript: `addEventListener('DOMContentLoaded', () => navigator.modelContext?.provideContext({
        tools: [{ name: 'opening_hours', description: 'Says when the shop is open.', execute: () => 'Always' }],
      }))`,
    },
  ],
};

export const inputTakenAsObject: Check = {
  id: 'webmcp/input-taken-as-object',
  level: 'error',
  rule: 'A tool takes its input as an object, and not as JSON text.',
  source: webmcp('ModelContextTool Dictionary'),
  advice: 'Do not parse the argument of execute. A stub that passes text hides this, so test in the browser.',
  judge: onEach(toolCalls, (call) => {
    if (!call.response || call.deliberate) return undefined;
    const { tool, runtime } = call.request;
    const { error = '', output } = call.response;
    const parses = /\[object Object\]\\?" is not valid JSON/.test(error + JSON.stringify(output));
    if (failed(call) && !parses) return undefined;
    const message = `${named(tool)} parses its input as JSON text, and ${runtime} WebMCP passes an object.`;
    return holds(!parses, locate(call, 'response'), message, { cause: tool.name });
  }),
  faults: [
    {
      id: 'tool-parses-input',
      summary: 'A tool was written for a stub that passes its input as JSON text.',
      culprit: 'page',
      scenario: 'page/reading',
      pageScript: patchCall('search_products', 'return tool.execute(JSON.parse(input), call);'),
    },
  ],
};
