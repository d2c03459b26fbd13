import * as z from 'zod';
import { typedUrl, URL_ADVICE } from './url.ts';

export const url = z.string().transform((text, context) => {
  const parsed = typedUrl(text);
  if (!parsed) context.addIssue({ code: 'custom', message: `This is no HTTP URL. ${URL_ADVICE}` });
  return parsed ?? z.NEVER;
});

export const text = z.string().min(1);

/** The environment holds only text, so a number may come as its digits. */
export function whole(least: number, most: number): z.ZodType<number> {
  const digits = (value: unknown): unknown =>
    typeof value === 'string' && /^\d+$/.test(value) ? Number(value) : value;
  return z.preprocess(digits, z.int().min(least).max(most));
}
