import { stringAt } from '@seamline/protocols/json';
import * as z from 'zod';
import { CONFIG_FORMAT } from '../../core/config/format.ts';

/** What the config's format says of each of these keys, or of the nearest key above it. */
export function meaningsOf(settings: readonly string[]): Record<string, string | undefined> {
  if (settings.length === 0) return {};
  const format = z.toJSONSchema(CONFIG_FORMAT, { io: 'input', unrepresentable: 'any' });
  const meaning = (keys: string[]): string | undefined =>
    stringAt(format, ...keys.flatMap((key) => ['properties', key]), 'description') ??
    (keys.length > 2 ? meaning(keys.slice(0, -1)) : undefined);
  return Object.fromEntries(settings.map((setting) => [setting, meaning(setting.split('.'))]));
}
