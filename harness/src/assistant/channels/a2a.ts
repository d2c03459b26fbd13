import { randomUUID } from 'node:crypto';
import { spokenInterfaces } from '@seamline/protocols/a2a/interfaces';
import { isRunning } from '@seamline/protocols/a2a/messages';
import type { Method } from '@seamline/protocols/a2a/methods';
import { isSuccess } from '@seamline/protocols/http';
import { at, type JsonObject, objectAt, parseJson, sortedJson, stringAt, walk } from '@seamline/protocols/json';
import { ucpExtensionIn } from '@seamline/protocols/ucp/a2a-binding';
import type { UcpRequest } from '@seamline/protocols/ucp/operations';
import { Stop } from '../../core/stop.ts';
import type { Route } from '../../net/tap.ts';
import type { Parties, Timing, Traffic } from '../../testbed/parts.ts';
import { mappedParts } from '../../testbed/target/mapping.ts';
import { NotPermitted } from '../../testbed/target/permissions.ts';
import { answerFrom, type BuyerAnswer } from '../conversation/answer.ts';
import { type Form, formsFor } from '../conversation/forms.ts';
import { sentenceFor } from '../conversation/sentences.ts';
import type { Conversation, Reply } from '../conversation/state.ts';
import { withAnswer } from '../conversation/told.ts';
import type { Discovery } from '../discovery.ts';
import { errorPaths } from '../goal.ts';
import type { OwnProfile } from '../own-profile.ts';
import { a2aRequest, answerTo } from './a2a-client.ts';
import { type Answer, type Channel, type SendOptions, withHeaders } from './channel.ts';

/** How often the buyer answers an agent in the course of one request. */
const MOST_TURNS = 12;
/** An answer that is given this often has not been understood, in whatever words the agent asks again. */
const MOST_REPEATS = 5;
const POLL_MS = 100;

type Heard = Reply & Answer & { refused: boolean };
type Say = (parts: object[], inOwnForm: boolean) => Promise<Heard>;

/** What the buyer approves of a checkout. An agent may note their instrument before it asks for their last word. */
function dealOf(checkout: unknown): string {
  return sortedJson({ ...objectAt(checkout), payment: undefined, status: undefined, messages: undefined });
}

function asksBack({ text, state, checkout }: Heard, { operation }: UcpRequest, before: unknown): boolean {
  const question = /[?？]/.test(text);
  if (state === undefined ? !question : state !== 'TASK_STATE_INPUT_REQUIRED') return false;
  if (checkout === undefined) return text !== '';
  if (!question || operation === 'get_checkout') return false;
  const ready = at(checkout, 'status') === 'ready_for_complete' && errorPaths(checkout).length === 0;
  if (operation === 'complete_checkout' && ready) return dealOf(checkout) === dealOf(before);
  return sortedJson(checkout) === sortedJson(before);
}

/** Whether an answer is no longer worth giving, after these. A yes may be the right answer to many questions. */
function isInVain({ kind, text }: BuyerAnswer, earlier: readonly string[]): boolean {
  const repeats = kind === 'yes' ? 0 : earlier.filter((one) => one === text).length;
  return earlier.length >= MOST_TURNS || repeats >= MOST_REPEATS;
}

/** The agent's words, if its task has failed and left the checkout as it was. */
function failureIn({ state, text, checkout }: Heard, before: unknown): string | undefined {
  const failed = state === 'TASK_STATE_FAILED' || state === 'TASK_STATE_REJECTED';
  return failed && (!checkout || sortedJson(checkout) === sortedJson(before)) ? text || state : undefined;
}

function holdsData({ body }: Heard, isIt: (value: unknown) => boolean): boolean {
  let holds = false;
  walk(body, (value, path) => {
    holds ||= path.includes('data') && !path.includes('history') && isIt(value);
  });
  return holds;
}

/** Our own convention for an error of the business behind the agent. The request was understood. */
const relaysError = (heard: Heard): boolean => holdsData(heard, (data) => at(data, 'error', 'status') !== undefined);

/** The agent has made a checkout, though it may not show it where the binding has it. */
const showsLines = (heard: Heard): boolean => holdsData(heard, (data) => at(data, 'line_items') !== undefined);

/**
 * UCP's A2A binding, on the first interface of the card that Seamline speaks (§8.3.2). The answer is the checkout, or
 * the whole response if it holds none.
 */
export function a2aChannel(
  testbed: Parties & Traffic & Timing & OwnProfile,
  discovery: Discovery,
  conversation: Conversation,
): Channel {
  /** The form in which the agent last understood a request. It is tried first. */
  let understood: Form['name'] | undefined;

  async function speakerFor(asked: UcpRequest, options: SendOptions, worded: boolean): Promise<Say> {
    const card = await discovery.card();
    const [target] = spokenInterfaces(card);
    if (!target) throw new Stop("The agent's card offers neither JSON-RPC nor HTTP+JSON in a known version of A2A.");
    const { release } = await discovery.agreement();
    const extension = stringAt(ucpExtensionIn(card, release.version)?.value, 'uri');
    if (!extension) throw new Stop("The agent's card does not declare the UCP extension.");
    const { authorization } = withHeaders({}, options);
    // The body of a completion holds a credential, and the data part that carries it can be read as it is.
    const meant = asked.operation === 'complete_checkout' && !worded ? { ...asked, body: undefined } : asked;

    const call = async (method: Method, params: JsonObject, route: Partial<Route>) => {
      const request = a2aRequest(testbed, { target, method, params, extensions: [extension] });
      const response = await testbed.send(
        { from: 'assistant', to: 'agent', deliberate: options.deliberate, ...route },
        { ...request, headers: withHeaders(request.headers, options) },
      );
      return { response, result: answerTo(request, response).results[0]?.value };
    };

    return async (parts, inOwnForm) => {
      const ids = conversation.idsFor(asked.id, authorization);
      const message = { messageId: randomUUID(), role: 'ROLE_USER', ...ids, parts };
      const route = inOwnForm ? {} : { operation: asked.operation, meant };
      let { response, result } = await call('SendMessage', { message }, route);
      // Before A2A 1.0, an agent may answer while it is still at work.
      for (let waited = 0; isRunning(at(result, 'task', 'status', 'state')); waited += POLL_MS + waited) {
        if (waited > testbed.timeoutMs || !(await testbed.pause(target.url, POLL_MS + waited)))
          throw new NotPermitted(`The agent is still at work on ${asked.operation}. Raise --timeout.`);
        const read = await call('GetTask', { id: at(result, 'task', 'id') }, { meant });
        [response, result] = [read.response, { task: read.result }];
      }
      const reply = conversation.hear(result, authorization, asked.id);
      const body = reply.checkout ?? parseJson(response.body);
      return { ...reply, status: response.status, body, refused: result === undefined };
    };
  }

  return async (request, options = {}) => {
    // Every turn is recorded with this one object, which grows by what the buyer answers.
    const asked = { ...request };
    const { goal, deliberate } = options;
    const before = conversation.checkout;
    const sentence = goal && !deliberate ? sentenceFor(asked, goal, before) : undefined;
    const worded = mappedParts(asked, testbed.target);
    const say = await speakerFor(asked, options, worded !== undefined);
    const forms: Form[] = worded
      ? [{ name: 'config', messages: [worded] }]
      : formsFor(asked, sentence, { card: await discovery.card(), checkout: before, understood });
    const transcript: string[] = [];
    /** The agent still asks for payment, so it wants the data part, which only a completion carries. */
    let wantsData = false;

    async function turn(parts: object[], inOwnForm = false): Promise<Heard> {
      const heard = await say(parts, inOwnForm);
      const own = parts.map((part) => stringAt(part, 'text') ?? '(data)').join(' ');
      const error = stringAt(heard.body, 'error', 'message');
      transcript.push(`Buyer: ${own}`, `Agent: ${heard.text || error || `(${heard.state ?? `HTTP ${heard.status}`})`}`);
      return heard;
    }

    /** The agent's last reply, and whether the buyer had to answer any question on the way. */
    async function converse({ name, messages: [first = [], ...further] }: Form): Promise<[Heard, boolean]> {
      let heard = await turn(first, name === 'data');
      for (const parts of further) if (heard.checkout) heard = await turn(parts);
      // An agent that asks before it completes may have dropped the payment, which no sentence can carry.
      const payment = name === 'text' ? first.filter((part) => !at(part, 'text')) : [];
      const answers: string[] = [];
      while (goal && sentence && asksBack(heard, asked, before) && !relaysError(heard)) {
        const answer: BuyerAnswer = answerFrom(goal, heard.text, before, testbed.target?.config.answers) ?? {
          kind: 'wish',
          text: sentence,
        };
        wantsData = answer.kind === 'payment' && [sentence, ...answers].includes(answer.text);
        if (wantsData || isInVain(answer, answers)) break;
        answers.push(answer.text);
        asked.body = withAnswer(asked, answer.text, goal, before);
        // A payment beside the words could be taken for a yes.
        const agrees = answer.kind !== 'no' && answer.kind !== 'wish';
        heard = await turn([{ text: answer.text }, ...(agrees ? payment : [])]);
      }
      return [heard, answers.length > 0];
    }

    let heard: Heard | undefined;
    for (const form of forms) {
      const [last, takenUp] = await converse(form);
      heard = last;
      if (heard.checkout) understood = form.name;
      const stopped = (!isSuccess(heard.status) && ![400, 415, 422].includes(heard.status)) || relaysError(heard);
      if (heard.checkout || showsLines(heard) || stopped || !sentence || heard.state === 'TASK_STATE_AUTH_REQUIRED')
        break;
      // Only a request that was not taken up at all is put in another form. A payment must not be made twice.
      if (takenUp || (asked.operation === 'complete_checkout' && !heard.refused)) break;
    }
    if (!heard || relaysError(heard)) return { status: heard?.status ?? 0, body: heard?.body, reason: heard?.text };
    const failure = failureIn(heard, before);
    const fruitless = failure !== undefined || !heard.checkout || (asksBack(heard, asked, before) && !wantsData);
    return { status: heard.status, body: heard.body, ...(fruitless && { transcript, failure }) };
  };
}
