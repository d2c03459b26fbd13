import { at, listAt, objectAt } from '@seamline/protocols/json';
import type { Tool } from '@seamline/protocols/webmcp/tool';
import { type Check, fail, holds, OWN_RULE, PASS, webmcp } from '../../core/check/check.ts';
import { inside } from '../../core/trace/message.ts';
import { onEach } from '../on-each.ts';
import { alikeIn, gist, namedAlike } from '../readings/deal/like-tools.ts';
import { ONE_PAGE, patchTool } from './patches.ts';
import { named, type Offer, offers } from './tools.ts';

const LONGEST_NAME = 64;
const LONGEST_DESCRIPTION = 1024;

const describedTheSame = alikeIn(({ description }) => description);

/** The first tool of the list that is like this one, unless that is this one. */
function earlierTwin({ tool, list }: Offer, alike: typeof namedAlike): Tool | undefined {
  const [first] = alike(tool, list.response?.tools ?? []);
  return first === tool ? undefined : first;
}

export const nameUsable: Check = {
  id: 'webmcp/name-usable',
  level: 'warning',
  rule: `A tool's name differs from the others on its page by more than case and punctuation, and has at most ${LONGEST_NAME} characters.`,
  source: OWN_RULE,
  advice:
    'Rename the tool. An agent picks a tool by its name alone, frames included, and the APIs of many models refuse a very long one.',
  judge: onEach(offers, (offer) => {
    const { tool, place } = offer;
    const twin = earlierTwin(offer, namedAlike);
    const flaw = twin
      ? `can hardly be told from ${named(twin)}${tool.frame ? `, and is in the frame ${tool.frame}` : ''}`
      : tool.name.length > LONGEST_NAME && `has a name of ${tool.name.length} characters`;
    return holds(!flaw, inside(place, 'name'), `${named(tool)} ${flaw}.`, { cause: tool.name });
  }),
  faults: [
    {
      id: 'tool-names-alike',
      summary: 'The page offers both search_products and searchProducts.',
      culprit: 'page',
      scenario: ONE_PAGE,
      pageScript: patchTool('get_product', "name: 'searchProducts'"),
    },
  ],
};

function descriptionFlaw(offer: Offer): string | false {
  const { name, description } = offer.tool;
  const twin = earlierTwin(offer, describedTheSame);
  if (
    /^\W*((todo|tbd|fixme|description|test|undefined)\W*$|lorem ipsum\b|$)/i.test(description.replace(/[^\0-~]/g, 'x'))
  )
    return 'is a placeholder';
  if (gist(description) === gist(name)) return 'only repeats its name';
  if (twin && twin.name !== name) return `is the same as that of ${twin.name}`;
  return description.length > LONGEST_DESCRIPTION && `has ${description.length} characters`;
}

export const descriptionInforms: Check = {
  id: 'webmcp/description-informs',
  level: 'warning',
  rule: `A tool's description is its own, says more than its name, and has at most ${LONGEST_DESCRIPTION} characters.`,
  source: webmcp('ModelContextTool Dictionary'),
  advice: 'Say in a sentence or two what the tool does, when to use it, and what it returns.',
  judge: onEach(offers, (offer) => {
    const { tool, place } = offer;
    const flaw = descriptionFlaw(offer);
    return holds(!flaw, inside(place, 'description'), `The description of ${named(tool)} ${flaw}.`, {
      cause: tool.name,
    });
  }),
  faults: [
    {
      id: 'tool-description-placeholder',
      summary: 'The page describes a tool as "TODO".',
      culprit: 'page',
      scenario: ONE_PAGE,
      pageScript: patchTool('get_product', "description: 'TODO'"),
    },
  ],
};

/** Options and wording may follow the route. What a caller has to send, and what it risks, may not. */
function contractOf({ inputSchema, hints }: Tool): string {
  const required = listAt(inputSchema, 'required');
  const parameters = Object.entries(objectAt(inputSchema, 'properties'))
    .map(([name, schema]) => `${name}${required.includes(name) ? '' : '?'}: ${at(schema, 'type') ?? 'any'}`)
    .sort();
  return `(${parameters.join(', ')})${hints.readOnly ? ' read-only' : ''}${hints.consequential ? ' consequential' : ''}`;
}

export const oneContract: Check = {
  id: 'webmcp/one-contract-per-name',
  level: 'warning',
  rule: 'A name stands for the same parameters and hints on every route.',
  source: OWN_RULE,
  advice: 'Give each contract a name of its own. The browser runs whichever tool has the name at the time of a call.',
  *judge(trace) {
    const first = new Map<string, Offer>();
    for (const offer of offers(trace)) {
      const { tool, list, place } = offer;
      const earlier = first.get(tool.name) ?? offer;
      first.set(tool.name, earlier);
      const [expected, actual] = [contractOf(earlier.tool), contractOf(tool)];
      const [there, here] = [earlier.list.request.url, list.request.url];
      const message = `${named(tool)} takes ${actual} at ${here}, and ${expected} at ${there}.`;
      yield expected === actual || here === there ? PASS : fail(place, message, { cause: tool.name, expected, actual });
    }
  },
  faults: [
    {
      id: 'tool-differs-by-route',
      summary: 'In the cart, search_products takes other parameters than elsewhere.',
      culprit: 'page',
      scenario: 'page/routes',
      pageScript: patchTool(
        'search_products',
        "...(location.pathname === '/cart' && { inputSchema: { type: 'object', properties: { words: { type: 'string' } } } })",
      ),
    },
  ],
};
