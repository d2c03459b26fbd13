import * as z from 'zod';

/** The members that the proto declares `optional`: there, a default value is still a value (§8.4.1). */
export const explicitPresence = new WeakSet<z.core.$ZodType>();

function explicit<Schema extends z.ZodType>(schema: Schema): z.ZodOptional<Schema> {
  const member = schema.optional();
  explicitPresence.add(member);
  return member;
}

const text = z.string().optional();
const strings = z.array(z.string());
const scopes = z.record(z.string(), z.string());
const flow = z.object({ tokenUrl: z.string(), refreshUrl: text, scopes });
const oldFlow = z.object({ refreshUrl: text, scopes: scopes.optional() });
const scheme = z.object({ description: text });

const flows = z.object({
  authorizationCode: flow.extend({ authorizationUrl: z.string(), pkceRequired: z.boolean().optional() }).optional(),
  clientCredentials: flow.optional(),
  deviceCode: flow.extend({ deviceAuthorizationUrl: z.string() }).optional(),
  implicit: oldFlow.extend({ authorizationUrl: text }).optional(),
  password: oldFlow.extend({ tokenUrl: text }).optional(),
});

const securityScheme = z.object({
  apiKeySecurityScheme: scheme.extend({ location: z.string(), name: z.string() }).optional(),
  httpAuthSecurityScheme: scheme.extend({ scheme: z.string(), bearerFormat: text }).optional(),
  oauth2SecurityScheme: scheme.extend({ flows, oauth2MetadataUrl: text }).optional(),
  openIdConnectSecurityScheme: scheme.extend({ openIdConnectUrl: z.string() }).optional(),
  mtlsSecurityScheme: scheme.optional(),
});

const securityRequirements = z
  .array(z.object({ schemes: z.record(z.string(), z.object({ list: strings.optional() })).optional() }))
  .optional();

const skill = z.object({
  id: z.string(),
  name: z.string(),
  description: z.string(),
  tags: strings.min(1),
  examples: strings.optional(),
  inputModes: strings.optional(),
  outputModes: strings.optional(),
  securityRequirements,
});

const extension = z.object({
  uri: text,
  description: text,
  required: z.boolean().optional(),
  params: z.looseObject({}).optional(),
});

/** An Agent Card as wire JSON (§4.4, §4.5). */
export const agentCard = z.object({
  name: z.string(),
  description: z.string(),
  version: z.string(),
  supportedInterfaces: z
    .array(z.object({ url: z.string(), protocolBinding: z.string(), protocolVersion: z.string(), tenant: text }))
    .min(1),
  provider: z.object({ organization: z.string(), url: z.string() }).optional(),
  documentationUrl: explicit(z.string()),
  iconUrl: explicit(z.string()),
  capabilities: z.object({
    streaming: explicit(z.boolean()),
    pushNotifications: explicit(z.boolean()),
    extendedAgentCard: explicit(z.boolean()),
    extensions: z.array(extension).optional(),
  }),
  securitySchemes: z.record(z.string(), securityScheme).optional(),
  securityRequirements,
  defaultInputModes: strings.min(1),
  defaultOutputModes: strings.min(1),
  skills: z.array(skill).min(1),
  signatures: z
    .array(z.object({ protected: z.string(), signature: z.string(), header: z.looseObject({}).optional() }))
    .optional(),
});

export type AgentCard = z.infer<typeof agentCard>;
