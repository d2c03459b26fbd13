import { declares } from '@seamline/protocols/a2a/interfaces';
import * as z from 'zod';
import { interfacesFor, type Options } from '../steps/a2a.ts';
import { type StepKind, stepKind } from '../steps/step.ts';
import { methodsFor, sendInTurn } from './a2a-requests.ts';

const CREATE = 'CreateTaskPushNotificationConfig';

/** One more request than a limit allows. Only that last one is wrong. */
function beyond(limit: number | undefined, nth: (place: number) => Options): Options[] {
  return Array.from({ length: limit ? limit + 1 : 0 }, (_, place) => ({ ...nth(place), deliberate: place === limit }));
}

export const a2aLimits: StepKind = stepKind(
  { 'a2a.limits': z.string().describe("Goes one past each of the config's agent.limits on this task") },
  async ({ 'a2a.limits': taskId }, context) => {
    const { streams, webhooks, webhookLength } = context.testbed.trace().agent?.limits ?? {};
    const card = await context.assistant.discovery.card();
    const webhook = (id: string, more?: object): Options => ({ webhook: id, with: { taskId, id, ...more } });
    const long = webhookLength
      ? [{ ...webhook('long', { token: 'x'.repeat(webhookLength + 1) }), deliberate: true }]
      : [];
    const pushes = declares(card, 'pushNotifications') && methodsFor(context, undefined).includes(CREATE);
    const plans = [
      [CREATE, pushes ? [...long, ...beyond(webhooks, (place) => webhook(`limit-${place}`))] : []],
      ['SubscribeToTask', beyond(streams, () => ({ with: { id: taskId }, stream: 'background' }))],
    ] as const;
    for (const [method, all] of plans)
      for (const target of await interfacesFor(method, {}, context))
        await sendInTurn(
          all.map((options) => [{ target, method, options }]),
          context,
        );
    return { value: {} };
  },
  () => ['agent-limits'],
);
