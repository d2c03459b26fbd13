import type { Tool } from '@seamline/protocols/webmcp/tool';
import { type Check, fail, OWN_RULE, orPass } from '../../core/check/check.ts';
import { type Trace, view } from '../../core/trace/trace.ts';
import { named, type Visit, visits } from './tools.ts';

interface Move {
  from: Visit;
  to: Visit;
  /** The same URL in a new document. */
  fresh: Visit;
}

/** Each change of route within a document, where a load of the new route shows what it ought to offer. */
function moves(trace: Trace): Move[] {
  const all = visits(trace);
  const loads = new Map(all.flatMap((visit) => (visit.arrival === 'load' ? [[visit.url, visit]] : [])));
  return all.flatMap((to, index) => {
    const [from, fresh] = [all[index - 1], loads.get(to.url)];
    if (!from || !fresh || (to.arrival !== 'link' && to.arrival !== 'back')) return [];
    // A server that does not know the app's routes answers a load with its error page.
    return fresh.tools.length > 0 || fresh.textLength >= to.textLength * 0.8 ? { from, to, fresh } : [];
  });
}

const namesAt = view(({ tools }: Visit): Set<string> => new Set(tools.map(({ name }) => name)));

function has(visit: Visit, { name }: Tool): boolean {
  return namesAt(visit).has(name);
}

export const toolsLeaveWithRoute: Check = {
  id: 'webmcp/tools-leave-with-route',
  level: 'warning',
  rule: "A route's tools are gone once the page has left it.",
  source: OWN_RULE,
  advice:
    'Abort the signal given to registerTool when the route is left. Its next registration is a duplicate otherwise.',
  *judge(trace) {
    for (const { from, to, fresh } of moves(trace)) {
      const stale = to.tools.filter((tool) => has(from, tool) && !has(fresh, tool));
      const after = `is still on offer after going from ${from.url} to ${to.url}, which does not have it when loaded`;
      yield* orPass(stale.map((tool) => fail(to.place, `${named(tool)} ${after}.`, { cause: tool.name })));
    }
  },
  faults: [
    {
      id: 'tool-outlives-route',
      summary: 'The page never removes a tool of the cart.',
      culprit: 'page',
      scenario: 'page/routes',
      pageScript: `{
        const register = document.modelContext.registerTool.bind(document.modelContext);
        document.modelContext.registerTool = (tool, options) => register(tool, tool.name === 'set_quantity' ? {} : options);
      }`,
    },
  ],
};

export const toolsStayPut: Check = {
  id: 'webmcp/tools-stay-put',
  level: 'warning',
  rule: 'No tool is withdrawn while nobody uses the page.',
  source: OWN_RULE,
  advice: 'An agent calls a tool seconds after it has listed it. Register it once, and not on every render or timer.',
  judge: (trace) =>
    visits(trace).flatMap((to, index, all) => {
      const from = all[index - 1];
      if (from?.arrival !== 'idle' || to.arrival !== 'idle' || from.url !== to.url || from.tools.length === 0)
        return [];
      const gone = from.tools.filter((tool) => !has(to, tool));
      return orPass(
        gone.map((tool) =>
          fail(to.place, `${named(tool)} was withdrawn while ${to.url} was left alone.`, { member: tool.name }),
        ),
      );
    }),
  faults: [
    {
      id: 'tool-flickers',
      summary: 'A timer of the page withdraws a tool and registers it again.',
      culprit: 'page',
      scenario: 'conformance/webmcp/idle',
      pageScript: `{
        const tool = { name: 'opening_hours', description: 'Says on which days and at which hours the shop is open.', execute: () => 'Always' };
        let offer;
        setInterval(() => {
          offer = offer ? offer.abort() : new AbortController();
          if (offer) document.modelContext.registerTool(tool, { signal: offer.signal });
        }, 150);
      }`,
    },
  ],
};

export const toolsComeWithRoute: Check = {
  id: 'webmcp/tools-come-with-route',
  level: 'warning',
  rule: 'A route has its tools however it is reached: by a load, by a link, or by going back.',
  source: OWN_RULE,
  advice: 'Register the tools whenever the route is shown, each time with a new AbortController.',
  *judge(trace) {
    for (const { to, fresh } of moves(trace)) {
      const lost = fresh.tools.filter((tool) => !has(to, tool));
      const after = `is missing at ${to.url} after ${to.arrival === 'back' ? 'going back' : 'following a link'}, and there after a load`;
      yield* orPass(lost.map((tool) => fail(to.place, `${named(tool)} ${after}.`, { cause: tool.name })));
    }
  },
  faults: [
    {
      id: 'tool-lost-on-return',
      summary: 'The page removes a tool on the way to another route, and does not register it again.',
      culprit: 'page',
      scenario: 'page/routes',
      pageScript: `{
        const register = document.modelContext.registerTool.bind(document.modelContext);
        const once = new AbortController();
        addEventListener('popstate', () => once.abort());
        document.modelContext.registerTool = (tool, options) => register(tool, tool.name === 'get_product' ? once : options);
      }`,
    },
  ],
};
