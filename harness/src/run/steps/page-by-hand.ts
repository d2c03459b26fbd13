import * as z from 'zod';
import { clicking, filling, type Gesture, perform } from '../../assistant/browser/by-hand.ts';
import { CLICK, CLICKABLE, FILL } from '../../core/config/before.ts';
import { NotPermitted } from '../../testbed/target/permissions.ts';
import { type StepContext, type StepKind, stepKind } from './step.ts';

const READABLE = ['heading', 'status', 'alert', 'dialog', 'table', 'row', 'list', 'region', 'main', 'form'] as const;

async function performOn<Result>(context: StepContext, gesture: Gesture<Result>): Promise<Result> {
  return (await context.page()).byHand((page) => perform(page, gesture, context.testbed.timeoutMs));
}

export const pageClick: StepKind = stepKind(CLICK.shape, async (step, context) => {
  const { 'page.click': name, role } = step;
  const { target } = context.testbed;
  if (target?.page && role !== 'link' && !target.config.allow.orders && !target.config.allow.tools.includes(name))
    throw new NotPermitted(`A click on "${name}" could buy something. Add it to allow.tools, or pass --allow-orders.`);
  await performOn(context, clicking(step));
  return { value: {} };
});

export const pageFill: StepKind = stepKind(FILL.shape, async (step, context) => {
  await performOn(context, filling(step));
  return { value: {} };
});

export const pageRead: StepKind = stepKind(
  {
    'page.read': z
      .string()
      .describe('Reads the element with that label or, given a role, that name. The result is {text}'),
    role: z.enum([...READABLE, ...CLICKABLE]).optional(),
  },
  async ({ 'page.read': name, role }, context) => {
    const text = await performOn(context, {
      what: `${role ?? 'label'} "${name}"`,
      find: (page, exact) =>
        role ? page.getByRole(role, name ? { name, exact } : {}) : page.getByLabel(name, { exact }),
      act: (element, options) => element.inputValue(options).catch(() => element.innerText(options)),
    });
    return { value: { text } };
  },
);
