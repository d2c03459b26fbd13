import { isObject, listAt, objectAt, stringAt } from '@seamline/protocols/json';
import { CAPABILITY } from '@seamline/protocols/ucp/names';
import { stringify } from 'yaml';
import type { WebServer } from '../../core/config/web-server.ts';
import { SWAPPABLE } from '../../core/parties.ts';
import { need } from '../../discovery/need.ts';
import { unmetNeeds } from '../../discovery/unmet.ts';
import type { Target } from '../../testbed/target/target.ts';
import type { Entry } from './proposal.ts';

export const STARTER_FILES = {
  config: 'seamline.yaml',
  scenario: 'seamline/first.yaml',
  profile: 'seamline/profile.json',
  key: 'seamline/private/assistant-key.json',
};

const SCHEMAS = 'node_modules/seamline/harness/dist';

/** The variables that the commented instruments read. */
export const PAYMENT_VARIABLES = { approved: 'PAY_APPROVED', declined: 'PAY_DECLINED' };

/** What is known of the project around a target. */
export interface Surroundings {
  server?: Pick<WebServer, 'command' | 'url'> & { isGuess: boolean };
  /** The config has to work in a fresh clone, which lacks the key that git ignores. */
  withoutKey?: boolean;
}

/** A target's text as one YAML value, which neither the environment nor a scenario's variables can get into. */
function literal(text: string): string {
  return JSON.stringify(text.replaceAll('${', '$ {'));
}

function setting(key: string, value: string | undefined, example: string, comment: string): string {
  return value === undefined ? `  # ${key}: ${example}  # ${comment}` : `  ${key}: ${literal(value)}  # ${comment}`;
}

function firstHandler(profile: unknown): string {
  const entries = [
    ...Object.values(objectAt(profile, 'ucp', 'payment_handlers')).flat(),
    ...listAt(profile, 'payment', 'handlers'),
  ];
  return literal(stringAt(entries[0], 'id') ?? 'my-handler');
}

function flow(value: unknown): string {
  const style = { collectionStyle: 'flow', lineWidth: 0, blockQuote: false, aliasDuplicateObjects: false } as const;
  return JSON.stringify(value).includes('\\n') ? JSON.stringify(value) : stringify(value, style).trim();
}

/** A member a line, down to those of a `result`. */
function memberLines(key: string, value: unknown, depth: number, comment = ''): string[] {
  const head = `${'  '.repeat(depth)}${flow(key)}:`;
  if (!isObject(value) || Object.keys(value).length === 0 || depth > 2) return [`${head} ${flow(value)}${comment}`];
  return [head + comment, ...Object.entries(value).flatMap(([name, one]) => memberLines(name, one, depth + 1))];
}

function sectionLines(name: string, entries: readonly Entry[]): string[] {
  const lines = entries.flatMap(({ key, value, comment }) =>
    value === undefined ? `  # ${key}: ${comment}` : memberLines(key, value, 1, `  # ${comment}`),
  );
  return lines.length > 0 ? [`${name}:`, ...lines, ''] : [];
}

function shopLines({ shop, page }: Target): string[] {
  return [
    'shop:',
    setting('item', shop.item, 'sku-1', 'something in stock, by the id that the shop takes'),
    ...(page ? [setting('query', shop.query, 'mug', 'words that find it')] : []),
    setting('outOfStockItem', shop.outOfStockItem, 'sku-2', 'something sold out'),
    setting('discountCode', undefined, 'WELCOME', 'a code that is accepted'),
    '  # address: { street_address: 1 Example Street, address_locality: Leeds, postal_code: LS1 1AA, address_country: GB }',
  ];
}

function serverLines({ server }: Surroundings): string[] {
  if (!server)
    return ['# webServer: { command: npm run dev, url: "http://localhost:3000" }  # started and stopped for you', ''];
  return [
    'webServer:  # started and stopped for you',
    `  command: ${JSON.stringify(server.command)}${server.isGuess ? '  # a guess' : ''}`,
    `  url: ${literal(server.url ?? '')}`,
    '  reuseExistingServer: true',
    '',
  ];
}

function checkoutLines({ checkout, config }: Target, { withoutKey }: Surroundings): string[] {
  const card = (name: string, variable: string): string =>
    `  #   ${name}: { id: ${name}, handler_id: ${firstHandler(checkout?.document)}, type: card, credential: { type: token, token: "\${${variable}}" } }`;
  return [
    "  # payment:  # your sandbox's instruments, used only where orders are allowed",
    ...Object.entries(PAYMENT_VARIABLES).map(([name, variable]) => card(name, variable)),
    '',
    'assistant:',
    withoutKey
      ? `  # key: ${STARTER_FILES.key}  # goes with profileUrl; git ignores it`
      : `  key: ${STARTER_FILES.key}  # signs the assistant's requests; git ignores it`,
    ...(config.assistant.release ? [`  release: ${literal(config.assistant.release)}`] : []),
    `  # profileUrl: https://static.example/profile.json  # for a remote shop: where you have hosted ${STARTER_FILES.profile}`,
    '',
  ];
}

/** A commented config for a target. All that could change something there is left commented out. */
export function starterConfig(
  target: Target,
  tools: readonly Entry[],
  messages: readonly Entry[],
  around: Surroundings = {},
): string {
  const parties = SWAPPABLE.flatMap((party) => (target[party] ? { party, url: target[party].url } : []));
  const writing = target.page?.tools.filter(({ hints }) => !hints.readOnly).map(({ name }) => literal(name)) ?? [];
  return [
    `# yaml-language-server: $schema=${SCHEMAS}/config.schema.json`,
    '# Beside that schema lie scenario.schema.json, case.schema.json and report.schema.json.',
    "# Seamline's config. Its docs/reference/config.md describes every key. Write $" +
      '{NAME} to read the environment.',
    'targets:',
    ...parties.map(({ party, url }) => `  ${party}: ${literal(url)}`),
    '',
    ...serverLines(around),
    ...shopLines(target),
    ...(target.checkout ? checkoutLines(target, around) : ['']),
    ...sectionLines('tools', tools),
    ...sectionLines('messages', messages),
    '# checks: [./seamline/rules.js]  # house rules; see docs/guides/write-a-check.md',
    '',
    'allow:',
    '  # orders: true  # as --allow-orders: only for a sandbox',
    ...(writing.length > 0 ? [`  # tools: [${writing.join(', ')}]  # not read-only; keep those that do no harm`] : []),
    ...(target.agent ? ['  # message: What can you do?  # a harmless one that starts a task'] : []),
    '',
    "# headers:  # sent to that party's origin and nowhere else",
    `#   ${parties.at(-1)?.party}: { X-API-Key: "\${API_KEY}" }`,
    '',
  ].join('\n');
}

function checkoutSteps(target: Target): string[] {
  if (unmetNeeds([need('capability', CAPABILITY.checkout), need('shop', 'item'), 'direct'], target))
    return ['  - discover: profile'];
  return [
    '  - checkout.call: create_checkout',
    `    with: { line_items: [{ item: { id: "\${shop.item}" }, quantity: 2 }] }`,
    '    expect: { "$.line_items[0].quantity": 2 }',
    '  - checkout.call: prepare_checkout',
    '  # With shop.payment in the config, and --allow-orders:',
    '  # - checkout.call: complete_checkout',
  ];
}

function pageSteps({ page }: Target): string[] {
  const harmless = page?.tools.find(
    ({ hints, inputSchema }) => hints.readOnly && listAt(inputSchema, 'required').length === 0,
  );
  return [`  - page.open: \${urls.page}`, ...(harmless ? [`  - page.call: ${literal(harmless.name)}`] : [])];
}

/** A first scenario, which passes without any permission if the target is sound. */
export function starterScenario(target: Target): string {
  return [
    `# yaml-language-server: $schema=../${SCHEMAS}/scenario.schema.json`,
    'name: A first visit',
    'steps:',
    ...(target.page ? pageSteps(target) : []),
    ...(target.agent ? ['  - discover: card'] : []),
    ...(target.checkout ? checkoutSteps(target) : []),
    '',
  ].join('\n');
}
