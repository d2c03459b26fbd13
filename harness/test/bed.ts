import { onTestFinished } from 'vitest';
import { createAssistant } from '../src/assistant/assistant.ts';
import { judge } from '../src/core/check/judge.ts';
import { CATALOGUE } from '../src/setup/catalogue.ts';
import type { TestbedOptions } from '../src/testbed/options.ts';
import { startTestbed } from '../src/testbed/testbed.ts';

/** A testbed that closes after the test, with the assistant's calls over REST and A2A, and the verdict on them. */
export async function bed(options?: TestbedOptions) {
  const testbed = await startTestbed({ catalogue: CATALOGUE, ...options });
  onTestFinished(testbed.close);
  const assistant = createAssistant(testbed);
  const over =
    (channel) =>
    async (operation, body?, rest = {}) =>
      (await assistant.shop(channel, { operation, body, ...rest })) as { status: number; body: Record<string, never> };
  const judged = (differences = {}) => judge({ ...testbed.trace(), ...differences }, CATALOGUE.checks);
  return { testbed, assistant, judged, rest: over(assistant.channels.rest), a2a: over(assistant.channels.a2a) };
}

/** Does something once, between the page's last read of a checkout and its completion. */
export function beforeCompletion({ tap }, meanwhile: () => Promise<unknown>) {
  const { pass } = tap;
  tap.pass = async (opening, deliver) => {
    if (opening.from === 'page' && opening.operation === 'complete_checkout') {
      tap.pass = pass;
      await meanwhile();
    }
    return pass(opening, deliver);
  };
}

/** Sends JSON as a client of the test's own, and reads the answer as JSON. */
export async function sendJson(url, body, headers = {}, method = 'POST') {
  const init = { method, headers: { 'content-type': 'application/json', ...headers }, body: JSON.stringify(body) };
  const response = await fetch(url, init);
  return { status: response.status, body: await response.json() };
}

export function lines(quantities: Record<string, number>) {
  return { line_items: Object.entries(quantities).map(([id, quantity]) => ({ item: { id }, quantity })) };
}

export function amounts(resource) {
  return Object.fromEntries(resource.totals.map(({ type, amount }) => [type, amount]));
}
