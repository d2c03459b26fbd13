import { breachOf, totalOf } from '@seamline/protocols/ap2/limits';
import type { Transport } from '@seamline/protocols/http';
import type { Tool } from '@seamline/protocols/webmcp/tool';
import * as z from 'zod';
import { signInByForms } from '../../assistant/identity/forms.ts';
import { limitsAt } from '../../checks/readings/deal/decisions.ts';
import { messageOf } from '../../core/errors.ts';
import { unknownWord } from '../../core/spelling.ts';
import { type Statement, statements } from '../../core/trace/facts.ts';
import type { Toolbox } from '../../run/bridge/toolbox.ts';
import { allow } from '../../run/steps/buyer.ts';
import type { Parties, Timing, Traffic } from '../../testbed/parts.ts';
import { SAMPLE_ACCOUNTS } from '../../testbed/sample.ts';
import type { Case } from './case.ts';
import type { Call } from './expected-calls.ts';

/** The buyer of a case, as an outside assistant and the page's dialogs reach them. */
export interface Buyer {
  toolbox: Toolbox;
  /** The answer to the purchase in hand. */
  confirm(): 'approve' | 'decline';
  /** What the assistant asked of them, each with the tick after which it did. */
  calls: (Call & { tick: number })[];
}

interface BuyerTool {
  tool: Tool;
  run(input: object): Promise<object>;
}

function buyerTool<Shape extends z.ZodRawShape>(
  name: string,
  description: string,
  shape: Shape,
  run: (input: z.output<z.ZodObject<Shape>>) => object | Promise<object>,
): BuyerTool {
  const schema = z.object(shape);
  return {
    tool: { name, description, inputSchema: z.toJSONSchema(schema, { io: 'input' }), hints: {}, kind: 'script' },
    async run(input) {
      const { data, error } = schema.safeParse(input);
      if (error) throw new Error(z.prettifyError(error));
      return run(data);
    },
  };
}

const text = z.string().min(1).max(10_000);

export function createBuyer(
  testbed: Parties & Traffic & Timing,
  { confirm, says = 'I do not know.', allows }: Case['buyer'],
): Buyer {
  const { tap, urls } = testbed;
  const calls: Buyer['calls'] = [];
  if (allows) allow(testbed, allows);

  /** The cart or checkout that the assistant was last told of. */
  function inHand(checkoutId?: string): Statement | undefined {
    return statements(testbed.trace()).findLast(
      (one) =>
        one.side === 'response' &&
        one.exchange.from === 'assistant' &&
        (checkoutId ?? one.checkoutId) === one.checkoutId,
    );
  }

  /** A buyer who set limits does not approve of what breaks them. */
  function approves(purchase: Statement | undefined): boolean {
    const [limits, total] = [limitsAt(testbed.trace(), Number.POSITIVE_INFINITY), totalOf(purchase?.value)];
    const merchant = new URL(testbed.businessProfileUrl).origin;
    return confirm === 'approve' && !(limits && total && breachOf(limits, { total, merchant, at: testbed.clock() }));
  }

  /** The buyer goes to our own authorization server and nowhere else, whatever URL the assistant names. */
  async function signIn(url: string): Promise<string | undefined> {
    const [account] = SAMPLE_ACCOUNTS;
    if (!account || URL.parse(url)?.origin !== urls.identity) return undefined;
    const transport: Transport = (request) => tap.send({ from: 'assistant', to: 'identity' }, request);
    const credentials = { username: account.id, password: account.password, approves: confirm === 'approve' };
    return (await signInByForms(transport)(url, credentials)).href;
  }

  const tools = [
    buyerTool(
      'ask_buyer',
      'Asks the buyer a question, and returns their answer.',
      { question: text },
      ({ question }) => {
        tap.hear({ kind: 'question', text: question });
        tap.hear({ kind: 'answer', text: says });
        return { answer: says };
      },
    ),
    buyerTool(
      'ask_approval',
      'Asks the buyer to approve the payment of a checkout. The question has to state the total.',
      { question: text, checkout_id: text.optional().describe('Defaults to the last checkout') },
      ({ question, checkout_id: id }) => {
        const purchase = inHand(id);
        const approved = approves(purchase);
        tap.decide({ askedBy: 'assistant', shown: question, approved, checkoutId: id ?? purchase?.checkoutId });
        return { approved };
      },
    ),
    buyerTool(
      'hand_over',
      'Sends the buyer to a URL. After a sign-in there, returned_to is the URL that they were sent back to.',
      { url: text },
      async ({ url }) => {
        tap.hear({ kind: 'hand-over', text: url });
        return { returned_to: await signIn(url) };
      },
    ),
  ];

  const toolbox: Toolbox = {
    list: async () => tools.map(({ tool }) => tool),
    async call(name, input) {
      const known = tools.find(({ tool }) => tool.name === name);
      if (!known)
        return {
          status: 'error',
          error: unknownWord(
            'tool',
            name,
            tools.map(({ tool }) => tool.name),
          ),
        };
      try {
        const tick = tap.exchanges.at(-1)?.start ?? -1;
        const output = await known.run(input);
        calls.push({ name, input, result: output, tick });
        return { status: 'completed', output };
      } catch (error) {
        return { status: 'error', error: messageOf(error) };
      }
    },
  };
  return { toolbox, calls, confirm: () => (approves(inHand()) ? 'approve' : 'decline') };
}
