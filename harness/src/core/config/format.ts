import { RELEASES } from '@seamline/protocols/ucp/releases/index';
import * as z from 'zod';
import { FAULT_FORMAT } from '../faults/format.ts';
import { byParty, PARTIES, SWAPPABLE } from '../parties.ts';
import { AGENT_RULES } from './agent.ts';
import { BEFORE } from './before.ts';
import { BUYER } from './buyer.ts';
import { MERCHANT_FORMAT } from './merchant.ts';
import { TAPS } from './taps.ts';
import { TERMS } from './terms.ts';
import { text, url, whole } from './values.ts';
import { WEB_SERVERS } from './web-server.ts';

const texts = z.record(z.string(), z.string());
const mapping = z.record(z.string(), z.unknown());

const port = whole(1, 65_535);
const instrument = z.looseObject({ id: text, handler_id: text, type: text });

const scopes = z.array(text).min(1);

const shop = z.strictObject({
  item: text.optional().describe('The id of something in stock. By default it comes from your catalog'),
  quantity: whole(1, 1000).optional().describe('How many of `item` the bundled purchases buy, by default 2'),
  otherItem: text
    .optional()
    .describe('A second item in stock, to take out of a cart again. By default it comes from your catalog'),
  query: text.optional().describe('Words that find `item`. By default they come from your catalog'),
  broadQuery: text.optional().describe('Words that find several products. By default a few common ones are tried'),
  outOfStockItem: text.optional().describe('Something that is sold out. By default it comes from your catalog'),
  eligibilityClaim: text
    .optional()
    .describe('A claim that the shop accepts, and that the approved card does not prove'),
  discountCode: text.optional().describe('A code that is accepted, and that can be used again'),
  prices: z
    .enum(['gross', 'net'])
    .optional()
    .describe(
      'Whether the prices that a buyer is shown include tax. The default is gross for an address in the EU, the UK, Switzerland, Japan or Australia, and net in the United States and Canada. Elsewhere, added tax is untested until you say',
    ),
  restricted: z
    .strictObject({ item: text, handler: text })
    .optional()
    .describe('An item, and the name or id of a payment handler that cannot pay for it'),
  gated: z
    .union(
      [z.strictObject({ path: text, scopes }), z.strictObject({ url, scopes })],
      'It has scopes, and a path or a url.',
    )
    .optional()
    .describe(
      'Something that only a buyer with these scopes may get, such as the order history: a path under the REST endpoint, or a whole URL, which gets no UCP headers',
    ),
  buyer: texts.optional().describe("Who buys, under UCP's member names. The default is a test buyer"),
  address: texts.optional().describe("Where it goes, under UCP's member names. The default is in the United States"),
  consent: z
    .record(z.string(), z.boolean())
    .optional()
    .describe("The buyer's choices by purpose, such as `{ marketing: false }`"),
  payment: z
    .record(z.string(), instrument)
    .optional()
    .describe(
      'The test cards of your sandbox, as UCP payment instruments named `approved`, `declined`, `challenged` and `pending`. The last leaves a completion in progress',
    ),
  ...TERMS.shape,
});

const allow = z.strictObject({
  tools: z
    .array(text)
    .default([])
    .describe(
      "Tools that may be called although they are not read-only, and buttons that may be clicked, by the page's own names",
    ),
  message: text
    .optional()
    .describe('One harmless message that starts a task at your agent. It is sent about 55 times for each interface'),
  orders: z.boolean().default(false).describe('The same as --allow-orders'),
});

export const RELEASE_DATES = RELEASES.map(({ version }) => version);

const assistant = z.strictObject({
  profileUrl: url.optional().describe("Where you host the assistant's profile, which has to list `key`"),
  publicUrl: url.optional().describe('The outer end of a tunnel to `ports.assistant`'),
  key: text
    .optional()
    .describe(
      "A file with the assistant's private P-256 key, as a JWK. By default each run makes one. With `profileUrl` and no key, requests are unsigned",
    ),
  signs: z.boolean().optional().describe('false leaves requests unsigned, except those that probe signatures'),
  release: z.enum(RELEASE_DATES).optional().describe('The UCP release to speak with your business, as --release'),
});

const hook = z.strictObject({
  url: text,
  method: z.enum(['GET', 'POST', 'PUT', 'PATCH', 'DELETE']).default('POST'),
  with: mapping.optional(),
});

const hooks = z.strictObject({
  ship: hook.describe('Ships `${order.id}`. `${order.…}` is the order as last read'),
  deliver: hook.describe('Delivers that order'),
  refund: hook.describe('Refunds that order'),
  ageKey: hook.describe('Makes the idempotency key `${key.value}` older by `${key.hours}`'),
  storeDown: hook.describe('Takes the store of idempotency keys down'),
  storeUp: hook.describe('Restores that store'),
  clock: hook.describe('Sets your test clock `${clock.seconds}` ahead of the true time. That is 0 when a run ends'),
});
export type HookName = keyof typeof hooks.shape;

const toolMapping = z.strictObject({ tool: text.optional(), with: mapping.optional(), result: mapping.optional() });

const labels = z
  .union([text, z.array(text).min(1)], 'It is the label of a button, or a list of labels.')
  .transform((given) => [given].flat());

/** `seamline.yaml`. Editors show the descriptions, and docs/reference/config.md is written from them. */
export const CONFIG_FORMAT = z.strictObject({
  targets: z
    .strictObject(byParty(SWAPPABLE, () => url))
    .partial()
    .default({})
    .describe(
      "The URLs of your parties. Seamline plays the others. `check URL` adds them only if one of them is at that URL's origin",
    ),
  shop: shop
    .refine(({ scarce, item, otherItem }) => !scarce || ![item, otherItem].includes(scarce.item), {
      path: ['scarce', 'item'],
      message:
        'A probe buys this item out, and the other probes need shop.item and shop.otherItem in stock. Name another.',
    })
    .default({})
    .describe('What Seamline needs to know in order to buy from your shop'),
  merchant: MERCHANT_FORMAT.optional().describe(
    'The shop that Seamline plays. What you leave out stays as in the sample shop, which `prove` always uses',
  ),
  agent: AGENT_RULES.default({}).describe(
    'What your agent refuses, where A2A leaves the choice to it. `a2a/stated-refusal-holds` holds it to that',
  ),
  allow: allow.prefault({}).describe('What Seamline may do to your parties'),
  assistant: assistant.default({}).describe("How Seamline's assistant presents itself to your business"),
  headers: z
    .record(z.string(), texts)
    .default({})
    .describe(
      'Headers by a party of `targets`, or by an origin. They go to that origin alone, so an endpoint on another host needs an entry of its own',
    ),
  buyers: z
    .array(BUYER)
    .default([])
    .describe(
      'Two different people, whom scenarios call buyer-1 and buyer-2. The probes of an authorization server need a password for the first',
    ),
  client: z
    .strictObject({ id: text, secret: text.optional(), redirectUri: text.optional() })
    .optional()
    .describe('The OAuth client that your server knows the assistant as'),
  secrets: z.array(text).default([]).describe('Further values to keep out of every output'),
  tools: z
    .record(z.string(), z.union([toolMapping, z.literal(false)]))
    .default({})
    .describe(
      "For search_products, add_to_cart, begin_checkout, set_delivery, place_order and get_order: your page's tool, its input, and how to read its result. false says that the page has none",
    ),
  messages: z
    .record(z.string(), z.union([text, mapping]))
    .default({})
    .describe(
      'How to word a UCP operation for your agent, as text or as a data part. `${with}` is the body that REST would carry, and `${checkout.id}` the checkout',
    ),
  answers: z
    .array(z.strictObject({ when: z.union([text, z.array(text).min(1)]), say: text }))
    .default([])
    .describe("What the buyer says if an agent's question holds any of `when`, in any letter case"),
  hooks: hooks
    .partial()
    .default({})
    .describe(
      "Requests that make your sandbox act. The url may be relative to the business's origin, the method is POST by default, and `with` is a JSON body. Each carries the `headers` of its origin, and has to answer 2xx. A run that takes the store down or moves the clock comes last and alone, and affects everyone who uses the sandbox",
    ),
  webServer: WEB_SERVERS.default([]).describe(
    "Your servers, which Seamline starts in their order, waits for and stops. The keys are Playwright's, without stdout, stderr and wait",
  ),
  checks: z.array(text).default([]).describe('Modules whose default export is a check, or a list of checks'),
  faults: z.array(FAULT_FORMAT).default([]).describe('Faults that --fault and scenarios can then name'),
  levels: z
    .record(z.string(), z.enum(['error', 'warning', 'off']))
    .optional()
    .describe('Another level for a check, by its id'),
  baseline: text.optional().describe('A file of findings to accept, as --baseline'),
  pinnedKeys: text
    .optional()
    .describe("A JWKS or JWK file with the only keys that may sign the agent's card, as --jwks"),
  ca: text
    .optional()
    .describe('A PEM file of further authorities to trust, also in the browser. Pages then load over HTTP/1.1'),
  storageState: text.optional().describe('A Playwright storage state, for a page behind a sign-in'),
  before: BEFORE.default([]).describe(
    "Steps to take in each fresh tab of your page, to get past a cookie banner or a sign-in: page.open, page.click, page.fill, page.shows and page.call, without save, expect or a scenario's variables",
  ),
  dialog: z
    .strictObject({ approve: labels, decline: labels })
    .partial()
    .default({})
    .describe("The labels of the buttons in your page's dialogs, where Seamline does not recognise them"),
  ports: z
    .strictObject(byParty(PARTIES, () => port))
    .partial()
    .default({})
    .describe("Fixed ports for Seamline's own parties. Runs then take turns"),
  taps: TAPS.default({}).describe(
    'Pairs of PORT: URL. What your services send to the port is passed on to the URL, and judged. Runs then take turns',
  ),
  workers: whole(1, 256).optional().describe('Runs at a time, by default 6 to 12 on your parties'),
  timeout: whole(1, 2 ** 31 - 1)
    .optional()
    .describe('The longest wait for any answer in milliseconds, by default 10000'),
});

export type Config = z.output<typeof CONFIG_FORMAT>;

/** The bindings over which the assistant calls a business itself. */
export const DIRECT_TRANSPORTS = ['rest', 'mcp'] as const;

export type DirectTransport = (typeof DIRECT_TRANSPORTS)[number];
