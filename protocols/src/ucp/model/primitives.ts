import * as z from 'zod';
import { at, sortedJson } from '../../json.ts';

export const text = z.string().optional();
export const flag = z.boolean().optional();
export const strings = z.array(z.string());
export const anyObject = z.looseObject({});
export const version = z.string().regex(/^\d{4}-\d{2}-\d{2}$/, 'Expected a date such as 2026-04-08');
export const reverseDomain = z
  .string()
  .regex(/^[a-z][a-z0-9]*(?:\.[a-z][a-z0-9_]*)+$/, 'Expected a reverse-domain name');
export const amount = z.int().min(0);

/** RFC 3986 with a scheme. `z.url()` is more lenient: it escapes spaces and trims. */
export const uri = z
  .string()
  .regex(/^[a-z][a-z0-9+.-]*:(?:[\w.~:/?#[\]@!$&'()*+,;=-]|%[0-9a-f]{2})+$/i, 'Expected an absolute URI');

const CLOCK = /^[t ]([01]\d|2[0-3]):[0-5]\d:([0-5]\d|60)(\.\d+)?(z|[+-]([01]\d|2[0-3]):[0-5]\d)$/i;

/** RFC 3339, which unlike `z.iso.datetime()` allows lower case, a space for the "T" and a leap second. */
export const dateTime = z
  .string()
  .refine(
    (value) => z.regexes.date.test(value.slice(0, 10)) && CLOCK.test(value.slice(10)),
    'Expected an RFC 3339 time',
  );

export const nonEmpty = (value: object): boolean => Object.keys(value).length > 0;

export const distinct = (items: readonly unknown[]): boolean => new Set(items.map(sortedJson)).size === items.length;

export const description = z
  .looseObject({ plain: text, html: text, markdown: text })
  .refine(nonEmpty, 'Expected some text');

/** A check that a value meets a second schema too, wherever `applies`. */
export function alsoMeets(
  schema: z.ZodType,
  applies: (value: unknown) => boolean = () => true,
): z.core.$ZodCheck<unknown> {
  return z.superRefine((value, context) => {
    if (applies(value)) for (const issue of schema.safeParse(value).error?.issues ?? []) context.addIssue({ ...issue });
  });
}

/** An object that must also meet `then` while one of its members has a certain value. */
export function when<Base extends z.ZodObject>(base: Base, member: string, value: string, then: z.ZodType): Base {
  return base.check(alsoMeets(then, (object) => at(object, member) === value));
}

export const link = z.object({ type: z.string(), url: uri, title: text });

export const address = z.object({
  street_address: text,
  extended_address: text,
  address_locality: text,
  address_region: text,
  address_country: text,
  postal_code: text,
  first_name: text,
  last_name: text,
  phone_number: text,
});

export const buyer = z.looseObject({ first_name: text, last_name: text, email: text, phone_number: text });

export const locality = z.looseObject({ address_country: text, address_region: text, postal_code: text });

export const context = locality.extend({
  intent: text,
  language: text,
  currency: text,
  eligibility: z.array(reverseDomain).refine(distinct, 'Expected each claim once').optional(),
});

/** What any request may say about its circumstances. */
export const circumstances = {
  context: context.optional(),
  signals: z
    .record(reverseDomain, z.unknown())
    .refine(
      (signals) => [signals['dev.ucp.buyer_ip'], signals['dev.ucp.user_agent']].every((v) => text.safeParse(v).success),
      'Expected dev.ucp.buyer_ip and dev.ucp.user_agent to be strings',
    )
    .optional(),
  attribution: z.record(z.string(), z.string()).optional(),
};

const content = { content: z.string(), content_type: z.enum(['plain', 'markdown']).optional(), path: text };

export const severity = z.enum(['recoverable', 'requires_buyer_input', 'requires_buyer_review', 'unrecoverable']);

export const warning = z.object({
  type: z.literal('warning'),
  code: z.string(),
  presentation: text,
  image_url: uri.optional(),
  url: uri.optional(),
  ...content,
});

export const message = z.discriminatedUnion('type', [
  z.object({ type: z.literal('error'), code: z.string(), severity, ...content }),
  warning,
  z.object({ type: z.literal('info'), code: text, ...content }),
]);

export const messages = z.array(message).optional();

export type Address = z.infer<typeof address>;
export type Buyer = z.infer<typeof buyer>;
export type Message = z.infer<typeof message>;
