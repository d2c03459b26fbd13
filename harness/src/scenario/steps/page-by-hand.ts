import type { Locator, Page } from 'playwright-core';
import * as z from 'zod';
import { messageOf } from '../../errors.ts';
import { Withheld } from '../../target/permissions.ts';
import { confirm, type Stage, type StepKind, stepKind } from '../step.ts';

const CLICKABLE = ['button', 'link', 'checkbox', 'radio', 'tab', 'menuitem', 'option', 'switch'] as const;
const READABLE = ['heading', 'status', 'alert', 'dialog', 'table', 'row', 'list', 'region', 'main', 'form'] as const;

/** Acts on the one element that has exactly that name, or else on the one whose name contains it. */
async function onElement<Result>(
  stage: Stage,
  what: string,
  find: (page: Page, exact: boolean) => Locator,
  act: (element: Locator, options: { timeout: number }) => Promise<Result>,
): Promise<Result> {
  const options = { timeout: stage.testbed.timeoutMs };
  return (await stage.page()).byHand(async (page) => {
    const similar = find(page, false).filter({ visible: true });
    await similar
      .first()
      .waitFor(options)
      .catch(() => Promise.reject(new Error(`The page shows no ${what} (at ${page.url()}).`)));
    const exact = find(page, true).filter({ visible: true });
    const element = (await exact.count()) > 0 ? exact : similar;
    const count = await element.count();
    if (count > 1) throw new Error(`The ${what} fits ${count} elements. Give more of its name, or its role.`);
    return act(element, options).catch((error: unknown) =>
      Promise.reject(new Error(`The ${what} cannot be used: ${messageOf(error).split('\n')[0]}`)),
    );
  });
}

export const pageClick: StepKind = stepKind(
  {
    'page.click': z.string().describe('Clicks the button or link of that name, as a person does'),
    role: z.enum(CLICKABLE).optional(),
    confirm: confirm.describe('What the buyer answers if the click opens window.confirm'),
  },
  async ({ 'page.click': name, role, confirm: answer }, stage) => {
    const { target } = stage.testbed;
    if (target?.page && role !== 'link' && !target.config.allow.orders && !target.config.allow.tools.includes(name))
      throw new Withheld(`A click on "${name}" could buy something. Add it to allow.tools, or pass --allow-orders.`);
    const find = (page: Page, exact: boolean): Locator =>
      page.getByRole(role ?? 'button', { name, exact }).or(page.getByRole(role ?? 'link', { name, exact }));
    await onElement(stage, `${role ?? 'button or link'} "${name}"`, find, async (element, options) => {
      const reply = (dialog: { accept(): Promise<void>; dismiss(): Promise<void> }): Promise<void> =>
        answer === 'approve' ? dialog.accept() : dialog.dismiss();
      element.page().on('dialog', reply);
      await element.click(options).finally(() => element.page().off('dialog', reply));
    });
    return { value: {} };
  },
);

export const pageFill: StepKind = stepKind(
  {
    'page.fill': z.string().describe('Fills in the field with that label, as a person does'),
    with: z.union([z.string(), z.number(), z.boolean()]).describe('A text, an option, or whether a box is ticked'),
  },
  async ({ 'page.fill': label, with: value }, stage) => {
    const find = (page: Page, exact: boolean): Locator => page.getByLabel(label, { exact });
    await onElement(stage, `field "${label}"`, find, async (field, options) => {
      if (typeof value === 'boolean') await field.setChecked(value, options);
      else if ((await field.locator('option').count()) > 0) await field.selectOption(String(value), options);
      else await field.fill(String(value), options);
    });
    return { value: {} };
  },
);

export const pageRead: StepKind = stepKind(
  {
    'page.read': z
      .string()
      .describe('Reads the element with that label or, given a role, that name. The result is {text}'),
    role: z.enum([...READABLE, ...CLICKABLE]).optional(),
  },
  async ({ 'page.read': name, role }, stage) => {
    const find = (page: Page, exact: boolean): Locator =>
      role ? page.getByRole(role, name ? { name, exact } : {}) : page.getByLabel(name, { exact });
    const text = await onElement(stage, `${role ?? 'label'} "${name}"`, find, (element, options) =>
      element.inputValue(options).catch(() => element.innerText(options)),
    );
    return { value: { text } };
  },
);
