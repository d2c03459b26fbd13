import * as z from 'zod';
import { anyObject, message, nonEmpty, reverseDomain, strings, text, uri, version, when } from './primitives.ts';

const entity = z.object({
  version,
  spec: uri.optional(),
  schema: uri.optional(),
  id: text,
  config: anyObject.optional(),
});
export const capability = entity.extend({
  extends: z.union([reverseDomain, z.array(reverseDomain).min(1)]).optional(),
});
const service = entity.extend({ transport: z.enum(['rest', 'mcp', 'a2a', 'embedded']), endpoint: uri.optional() });
export const constraints = anyObject.refine(nonEmpty, 'Expected a constraint');
export const handler = entity.extend({
  id: z.string(),
  available_instruments: z
    .array(z.object({ type: z.string(), constraints: constraints.optional() }))
    .min(1)
    .optional(),
});

export const embeddedConfig = z.object({
  delegate: strings.optional(),
  color_scheme: z.array(z.enum(['light', 'dark'])).optional(),
});

/** A service as a response lists it, and as a business's profile does. */
export function offeredServices(embedded: z.ZodType): Record<'inResponse' | 'inProfile', typeof service> {
  const inResponse = when(service, 'transport', 'embedded', z.object({ config: embedded.optional() }));
  const inProfile = inResponse.refine(({ transport, endpoint }) => transport === 'embedded' || endpoint !== undefined, {
    path: ['endpoint'],
    message: 'Expected an endpoint',
  });
  return { inResponse, inProfile };
}

export const offered = offeredServices(embeddedConfig);

export function registry<Entry extends z.ZodType>(entry: Entry): z.ZodRecord<z.ZodString, z.ZodArray<Entry>> {
  return z.record(reverseDomain, z.array(entry));
}

/** The `ucp` member of a response. */
export const metadata = z.object({
  version,
  status: z.enum(['success', 'error']).optional(),
  services: registry(service).optional(),
  capabilities: registry(capability).optional(),
  payment_handlers: registry(handler).optional(),
});

export const checkoutMetadata = metadata.extend({
  services: registry(offered.inResponse).optional(),
  payment_handlers: registry(handler),
});

export const errorEnvelope = z.strictObject({
  ucp: metadata.extend({ status: z.literal('error') }),
  messages: z.array(message).min(1),
  continue_url: uri.optional(),
});

export const publicKey = z.object({
  kid: z.string(),
  kty: z.string(),
  crv: text,
  x: text,
  y: text,
  n: text,
  e: text,
  use: z.enum(['sig', 'enc']).optional(),
  alg: text,
});

export const businessProfile = z.object({
  ucp: metadata.extend({
    services: registry(offered.inProfile),
    payment_handlers: registry(handler),
    supported_versions: z.record(version, uri).optional(),
  }),
  signing_keys: z.array(publicKey).optional(),
});

const documented = { spec: uri, schema: uri };
export const documentedHandler = handler.extend(documented);

export const platformProfile = z.object({
  ucp: metadata.extend({
    services: registry(
      service.extend({ spec: uri }).refine(({ transport, schema }) => transport === 'a2a' || schema !== undefined, {
        path: ['schema'],
        message: 'Expected a schema',
      }),
    ),
    capabilities: registry(capability.extend(documented)).optional(),
    payment_handlers: registry(documentedHandler),
  }),
  signing_keys: z.array(publicKey).optional(),
});

/** The `ucp` member of every kind of document. */
export const EVERY_METADATA: readonly z.ZodObject[] = [
  metadata,
  checkoutMetadata,
  ...[errorEnvelope, businessProfile, platformProfile].map(({ shape }) => shape.ucp),
];

export type Service = z.infer<typeof service>;
export type Capabilities = Record<string, z.infer<typeof capability>[]>;
export type Metadata = z.infer<typeof metadata>;
export type PaymentHandlers = z.infer<typeof checkoutMetadata>['payment_handlers'];
export type ErrorEnvelope = z.infer<typeof errorEnvelope>;
export type BusinessProfile = z.infer<typeof businessProfile>;
