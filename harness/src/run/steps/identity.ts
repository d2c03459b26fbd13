import { stringAt } from '@seamline/protocols/json';
import * as z from 'zod';
import { moveClock } from '../../assistant/hooks.ts';
import { messageOf } from '../../core/errors.ts';
import { Stop } from '../../core/stop.ts';
import { type Need, need } from '../../discovery/need.ts';
import { duration, millisecondsIn } from './clock.ts';
import { confirm, deliberate, type StepKind, type StepResult, stepKind } from './step.ts';

const changes = (request: string): z.ZodOptional<z.ZodRecord<z.ZodString, z.ZodNullable<z.ZodString>>> =>
  z.record(z.string(), z.string().nullable()).optional().describe(`Parameters of the ${request}; null removes one`);

/** A refusal is the result `{error}`, which an `expect` can ask for. A probe leaves any outcome to the checks. */
async function outcome(work: Promise<unknown>, probing?: boolean): Promise<StepResult> {
  try {
    return { value: await work };
  } catch (thrown) {
    const error = stringAt(thrown, 'error');
    if (probing) return { value: { error: error ?? messageOf(thrown) } };
    if (thrown instanceof Stop || error === undefined) throw thrown;
    return { value: { error }, problem: `The authorization server refused with ${error}.` };
  }
}

const signsIn = (buyer: string): Need[] => [need('password', buyer)];

const discoverServer: StepKind = stepKind(
  { 'identity.discover': z.literal('metadata').describe("Fetches the authorization server's metadata") },
  async (_, { assistant }) => ({ value: await assistant.accounts.linker.server() }),
);

const link: StepKind = stepKind(
  {
    'identity.link': z.string().describe("Links a buyer's account. Later steps act as that buyer"),
    scopes: z
      .union([z.array(z.string()), z.literal('missing')])
      .optional()
      .describe(
        'Defaults to those that the two profiles derive; "missing" is what the last insufficient_scope asked for',
      ),
    port: z.int().min(1).max(65_535).optional().describe('Replaces the port of the redirect URI'),
    client: z.string().optional().describe("The client id; defaults to the URL of the assistant's profile"),
    authorize: changes('authorization request'),
    token: changes('token request'),
    wrong: z
      .enum(['username', 'password', 'hidden', 'secret'])
      .optional()
      .describe("What gets a made-up value: those fields of the sign-in form, or the client's secret"),
    skips: z.boolean().optional().describe('Sends the form that follows the sign-in without having signed in'),
    wait: duration.optional().describe('Moves the clock before the code is presented'),
    twice: z.boolean().optional().describe('Presents the code a second time'),
    browser: z.boolean().optional().describe('Signs in with Chromium rather than by sending the forms'),
    confirm,
    deliberate,
  },
  async (step, context) => {
    const flow = step.browser ? (await context.page()).flow : undefined;
    const { wait } = step;
    const meanwhile = wait ? (): Promise<void> => moveClock(context.testbed, millisecondsIn(wait)) : undefined;
    const options = { ...step, flow, meanwhile, approves: step.confirm !== 'decline' };
    const { accounts } = context.assistant;
    return outcome(accounts.link(step['identity.link'], options), step.deliberate);
  },
  ({ 'identity.link': buyer, ...step }) => [
    ...(step.deliberate || step.browser || step.scopes ? signsIn(buyer) : [need('token', buyer)]),
    ...(step.wait ? (['clock'] as const) : []),
  ],
);

const refresh: StepKind = stepKind(
  { 'identity.refresh': z.string().describe("Renews a buyer's tokens"), token: changes('token request'), deliberate },
  (step, { assistant }) => outcome(assistant.accounts.refresh(step['identity.refresh'], step), step.deliberate),
  (step) => signsIn(step['identity.refresh']),
);

const unlink: StepKind = stepKind(
  {
    'identity.unlink': z.string().describe("Revokes a buyer's tokens"),
    token: changes('revocation request'),
    deliberate,
  },
  (step, { assistant }) => outcome(assistant.accounts.unlink(step['identity.unlink'], step), step.deliberate),
  (step) => signsIn(step['identity.unlink']),
);

const pageSignIn: StepKind = stepKind(
  { 'page.sign_in': z.string().describe("Signs a buyer in at the shop's /sign-in, and opens the shop") },
  async (step, { page, assistant, testbed }) => {
    const driver = await page();
    const signIn = assistant.accounts.signInOf(step['page.sign_in'], true);
    await driver.flow(new URL('/sign-in', testbed.urls.page).href, signIn);
    await driver.open(testbed.urls.page);
    return { value: undefined };
  },
  (step) => signsIn(step['page.sign_in']),
);

export const IDENTITY_STEPS: readonly StepKind[] = [discoverServer, link, refresh, unlink, pageSignIn];
