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
  item: text.optional(),
  quantity: whole(1, 1000).optional(),
  otherItem: text.optional(),
  query: text.optional(),
  broadQuery: text.optional(),
  outOfStockItem: text.optional(),
  eligibilityClaim: text.optional(),
  discountCode: text.optional(),
  prices: z.enum(['gross', 'net']).optional(),
  restricted: z.strictObject({ item: text, handler: text }).optional(),
  gated: z
    .union(
      [z.strictObject({ path: text, scopes }), z.strictObject({ url, scopes })],
      'It has scopes, and a path or a url.',
    )
    .optional(),
  buyer: texts.optional(),
  address: texts.optional(),
  consent: z.record(z.string(), z.boolean()).optional(),
  payment: z.record(z.string(), instrument).optional(),
  ...TERMS.shape,
});

const allow = z.strictObject({
  tools: z.array(text).default([]),
  message: text.optional(),
  orders: z.boolean().default(false),
});

export const RELEASE_DATES = RELEASES.map(({ version }) => version);

const assistant = z.strictObject({
  profileUrl: url.optional(),
  publicUrl: url.optional(),
  key: text.optional(),
  signs: z.boolean().optional(),
  release: z.enum(RELEASE_DATES).optional(),
});

const hook = z.strictObject({
  url: text,
  method: z.enum(['GET', 'POST', 'PUT', 'PATCH', 'DELETE']).default('POST'),
  with: mapping.optional(),
});

const hooks = z.strictObject({
  ship: hook,
  deliver: hook,
  refund: hook,
  ageKey: hook,
  storeDown: hook,
  storeUp: hook,
  clock: hook,
});
export type HookName = keyof typeof hooks.shape;

const toolMapping = z.strictObject({ tool: text.optional(), with: mapping.optional(), result: mapping.optional() });

const labels = z
  .union([text, z.array(text).min(1)], 'It is the label of a button, or a list of labels.')
  .transform((given) => [given].flat());

/** `seamline.yaml`. Each key is described in docs/config.md. */
export const CONFIG_FORMAT = z.strictObject({
  targets: z
    .strictObject(byParty(SWAPPABLE, () => url))
    .partial()
    .default({}),
  shop: shop.default({}),
  merchant: MERCHANT_FORMAT.optional(),
  agent: AGENT_RULES.default({}),
  allow: allow.prefault({}),
  assistant: assistant.default({}),
  headers: z.record(z.string(), texts).default({}),
  buyers: z.array(BUYER).default([]),
  client: z.strictObject({ id: text, secret: text.optional(), redirectUri: text.optional() }).optional(),
  secrets: z.array(text).default([]),
  tools: z.record(z.string(), z.union([toolMapping, z.literal(false)])).default({}),
  messages: z.record(z.string(), z.union([text, mapping])).default({}),
  answers: z.array(z.strictObject({ when: z.union([text, z.array(text).min(1)]), say: text })).default([]),
  hooks: hooks.partial().default({}),
  webServer: WEB_SERVERS.default([]).describe('Your servers, which Seamline starts, waits for and stops'),
  checks: z.array(text).default([]).describe('Modules whose default export is a check, or a list of checks'),
  faults: z.array(FAULT_FORMAT).default([]).describe('Faults that --fault and scenarios can then name'),
  levels: z.record(z.string(), z.enum(['error', 'warning', 'off'])).optional(),
  baseline: text.optional(),
  pinnedKeys: text.optional(),
  ca: text.optional(),
  storageState: text.optional(),
  before: BEFORE.default([]),
  dialog: z.strictObject({ approve: labels, decline: labels }).partial().default({}),
  ports: z
    .strictObject(byParty(PARTIES, () => port))
    .partial()
    .default({}),
  taps: TAPS.default({}),
  workers: whole(1, 256).optional(),
  timeout: whole(1, 2 ** 31 - 1).optional(),
});

export type Config = z.output<typeof CONFIG_FORMAT>;

/** The bindings over which the assistant calls a business itself. */
export const DIRECT_TRANSPORTS = ['rest', 'mcp'] as const;

export type DirectTransport = (typeof DIRECT_TRANSPORTS)[number];
