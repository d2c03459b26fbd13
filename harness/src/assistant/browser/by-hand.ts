import type { Dialog, Locator, Page } from 'playwright-core';
import type * as z from 'zod';
import type { CLICK, FILL } from '../../core/config/before.ts';
import { messageOf } from '../../core/errors.ts';
import { credential, keepSecret } from '../../report/secrets/secret.ts';

/** Something that a person does to one element of a page. */
export interface Gesture<Result = void> {
  /** As in "The page shows no ...". */
  what: string;
  find(page: Page, exact: boolean): Locator;
  act(element: Locator, options: { timeout: number }): Promise<Result>;
}

/** Acts on the one element that has exactly that name, or else on the one whose name contains it. */
export async function perform<Result>(
  page: Page,
  { what, find, act }: Gesture<Result>,
  timeout: number,
): Promise<Result> {
  const similar = find(page, false).filter({ visible: true });
  await similar
    .first()
    .waitFor({ timeout })
    .catch(() => Promise.reject(new Error(`The page shows no ${what} (at ${page.url()}).`)));
  const exact = find(page, true).filter({ visible: true });
  const element = (await exact.count()) > 0 ? exact : similar;
  const count = await element.count();
  if (count > 1) throw new Error(`The ${what} fits ${count} elements. Give more of its name, or its role.`);
  return act(element, { timeout }).catch((error: unknown) =>
    Promise.reject(new Error(`The ${what} cannot be used: ${messageOf(error).split('\n')[0]}`)),
  );
}

export function clicking({ 'page.click': name, role, confirm }: z.output<typeof CLICK>): Gesture {
  const reply = (dialog: Dialog): Promise<void> => (confirm === 'approve' ? dialog.accept() : dialog.dismiss());
  return {
    what: `${role ?? 'button or link'} "${name}"`,
    find: (page, exact) =>
      page.getByRole(role ?? 'button', { name, exact }).or(page.getByRole(role ?? 'link', { name, exact })),
    async act(element, options) {
      element.page().on('dialog', reply);
      await element.click(options).finally(() => element.page().off('dialog', reply));
    },
  };
}

export function filling({ 'page.fill': label, with: value }: z.output<typeof FILL>): Gesture {
  return {
    what: `field "${label}"`,
    find: (page, exact) => page.getByLabel(label, { exact }).or(page.getByPlaceholder(label, { exact })),
    async act(field, options) {
      if (typeof value === 'boolean') return field.setChecked(value, options);
      const isPassword = await field.evaluate((one) => one.matches('[type=password], [autocomplete*=password]'));
      if (isPassword) keepSecret([credential(String(value), 'password')]);
      if ((await field.locator('option').count()) > 0) await field.selectOption(String(value), options);
      else await field.fill(String(value), options);
    },
  };
}
