import { type HttpResponse, isSuccess } from '@seamline/protocols/http';
import type { JsonObject } from '@seamline/protocols/json';
import type { HookName } from '../core/config/format.ts';
import { fillIn } from '../core/variables.ts';
import type { Parties, Timing, Traffic } from '../testbed/parts.ts';

/** The business chose the values, so each stays within its place in the URL. */
function urlFrom(template: string, variables: JsonObject, base: string): string {
  const filled = template.replace(/\$\{[^}]*\}/g, (one) => encodeURIComponent(String(fillIn(one, variables))));
  return new URL(filled, base).href;
}

/** Has a user's sandbox do what no platform can ask for, by the request that the config gives for it. */
export async function callHook(
  testbed: Parties & Traffic,
  name: HookName,
  variables: JsonObject = {},
): Promise<HttpResponse> {
  const hook = testbed.target?.config.hooks[name];
  if (!hook) throw new Error(`The config has no hooks.${name}.`);
  const body = JSON.stringify(fillIn(hook.with, variables));
  const answer = await testbed.tap.send(
    { from: 'assistant', to: 'checkout', operation: 'back_office', deliberate: true },
    {
      method: hook.method,
      url: urlFrom(hook.url, variables, testbed.urls.checkout),
      headers: body === undefined ? {} : { 'content-type': 'application/json' },
      body,
    },
  );
  if (isSuccess(answer.status)) return answer;
  throw new Error(`hooks.${name} was answered with HTTP ${answer.status}.`);
}

/** The runs that have moved a sandbox's clock. */
const moved = new WeakSet<Traffic['tap']>();

/** Moves the testbed's clock, and that of the user's sandbox with it. */
export async function moveClock(testbed: Parties & Traffic & Timing, milliseconds: number): Promise<void> {
  testbed.advanceClock(milliseconds);
  if (!testbed.target?.config.hooks.clock) return;
  moved.add(testbed.tap);
  await callHook(testbed, 'clock', { clock: { seconds: Math.round((testbed.clock() - Date.now()) / 1000) } });
}

/** Puts a sandbox's clock right again, since the next run starts at the true time. */
export async function restoreClock(testbed: Parties & Traffic): Promise<void> {
  if (moved.delete(testbed.tap)) await callHook(testbed, 'clock', { clock: { seconds: 0 } });
}
