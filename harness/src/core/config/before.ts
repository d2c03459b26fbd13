import { at, isObject, listAt } from '@seamline/protocols/json';
import * as z from 'zod';
import type { YamlFile } from '../files/yaml-file.ts';
import { unknownWord } from '../spelling.ts';

export const CLICKABLE = ['button', 'link', 'checkbox', 'radio', 'tab', 'menuitem', 'option', 'switch'] as const;

/** These two steps are written alike in a scenario and under `before`. */
export const CLICK = z.strictObject({
  'page.click': z.string().describe('Clicks the button or link of that name, as a person does'),
  role: z.enum(CLICKABLE).optional(),
  confirm: z
    .enum(['approve', 'decline'])
    .optional()
    .describe('What the buyer answers if the click opens window.confirm'),
});

export const FILL = z.strictObject({
  'page.fill': z.string().describe('Fills in the field with that label, as a person does'),
  with: z.union([z.string(), z.number(), z.boolean()]).describe('A text, an option, or whether a box is ticked'),
});

const STEPS = {
  'page.open': z.strictObject({ 'page.open': z.string() }),
  'page.click': CLICK,
  'page.fill': FILL,
  'page.shows': z.strictObject({ 'page.shows': z.string() }),
  'page.call': z.strictObject({ 'page.call': z.string(), with: z.record(z.string(), z.unknown()).optional() }),
};

/** The steps that set up each fresh tab of the user's page. The loader fills in `source`, as `file:line`. */
export const BEFORE = z.array(z.union(Object.values(STEPS)).transform((step) => ({ step, source: 'before' })));

export type Before = z.output<typeof BEFORE>;

/** Parses each step by its kind, which names a mistake better than their union does. */
export function checkBefore(file: YamlFile): void {
  for (const index of listAt(file.value, 'before').keys()) {
    const path = ['before', index];
    const written = at(file.value, ...path);
    if (!isObject(written)) throw file.mistake(path, 'A step is a mapping, such as "- page.click: Accept".');
    const [, schema] = Object.entries(STEPS).find(([key]) => key in written) ?? [];
    const meant = Object.keys(written).find((key) => key.includes('.')) ?? Object.keys(written)[0] ?? '';
    if (!schema) throw file.mistake([...path, meant], unknownWord('set-up step', meant, Object.keys(STEPS)));
    file.parse(schema, path);
  }
}
