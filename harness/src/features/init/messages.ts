import { isObject, listAt, parseJson, stringAt } from '@seamline/protocols/json';
import { ucpExtensionIn } from '@seamline/protocols/ucp/a2a-binding';
import { says } from '../../core/meanings.ts';
import { BUYER_SOURCES, reference, type Sources, sourceFor } from './inputs.ts';
import type { Entry, Proposal } from './proposal.ts';

const CHECKOUT: Sources = [[['checkout', 'order', 'cart', 'id'], reference('checkout.id')]];

const SOURCES = {
  search_catalog: [[['query'], reference('with.query')]],
  create_checkout: [
    [['quantity'], reference('with.line_items[0].quantity')],
    [['item', 'id'], reference('with.line_items[0].item.id')],
    ...BUYER_SOURCES,
  ],
  update_checkout: [...BUYER_SOURCES, ...CHECKOUT],
  complete_checkout: [...BUYER_SOURCES, ...CHECKOUT],
} satisfies Record<string, Sources>;

type Operation = keyof typeof SOURCES;

function operationOf(example: string, skill: string): Operation | undefined {
  const words = `${skill} ${example}`;
  if (says(words, 'undo', 'status') && !says(words, 'delivery', 'street_address')) return undefined;
  if (says(example, 'quantity') || (says(example, 'item') && says(words, 'order', 'cart'))) return 'create_checkout';
  if (says(words, 'commit', 'payment')) return 'complete_checkout';
  if (says(words, 'delivery', 'street_address')) return 'update_checkout';
  return says(words, 'search') ? 'search_catalog' : undefined;
}

/** An example with the purchase's values in place of its own. */
function generalised(example: unknown, sources: Sources, name?: string): unknown {
  if (Array.isArray(example)) return example.slice(0, 1).map((one) => generalised(one, sources, name));
  if (!isObject(example)) return sourceFor(name, sources) ?? example;
  return Object.fromEntries(Object.entries(example).map(([key, one]) => [key, generalised(one, sources, key)]));
}

/** JSON, as data or as text, or a command with `name=value` arguments. A sentence needs no template. */
function templateOf(example: string, sources: Sources, takesData: boolean): Entry['value'] {
  const parsed = parseJson(example);
  const data = isObject(parsed) && generalised(parsed, sources);
  if (isObject(data)) return takesData ? data : JSON.stringify(data).replace(/"(\$\{[^}]*quantity\})"/, '$1');
  const command = example.replace(
    /(\w+)=([^\s,;"]+)/g,
    (_, name, value) => `${name}=${sourceFor(name, sources) ?? value}`,
  );
  return command === example ? undefined : command;
}

/** The `messages` of a config for an agent whose card gives examples in a form of its own. */
export function proposeMessages(card: unknown): Proposal {
  const proposal: Proposal = { entries: [], needed: [] };
  for (const skill of ucpExtensionIn(card) ? [] : listAt(card, 'skills')) {
    const name = stringAt(skill, 'id') ?? '';
    const modes = [listAt(skill, 'inputModes'), listAt(card, 'defaultInputModes')].find((one) => one.length > 0);
    const takesData = modes?.some((mode) => /json|data/.test(String(mode))) ?? false;
    for (const written of listAt(skill, 'examples')) {
      const example = String(written).replaceAll('${', '$ {');
      const key = operationOf(example, name);
      if (!key || proposal.entries.some((entry) => entry.key === key)) continue;
      const value = templateOf(example, SOURCES[key], takesData);
      if (value) proposal.entries.push({ key, value, comment: `guessed from the skill ${JSON.stringify(name)}` });
      else if (example.startsWith('/')) proposal.needed.push(`Word messages.${key} like ${JSON.stringify(example)}.`);
    }
  }
  return proposal;
}
