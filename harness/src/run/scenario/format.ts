import { SCOPES } from '@seamline/protocols/oauth/scopes';
import { DEFAULT_CAPABILITIES } from '@seamline/protocols/ucp/profile';
import { RELEASES } from '@seamline/protocols/ucp/releases/index';
import * as z from 'zod';
import { DIRECT_TRANSPORTS } from '../../core/config/format.ts';
import { CURRENCY } from '../../core/config/merchant.ts';
import { FAULT_OR_ID } from '../../core/faults/format.ts';
import { PARTIES } from '../../core/parties.ts';
import { EXTRAS } from '../../testbed/merchant/vendor-site.ts';

/** A scenario file, but for its steps: each of those is parsed by its kind, which gives better messages. */
export const SCENARIO_FORMAT = z.strictObject({
  name: z.string().optional().describe('What the scenario shows, as a sentence'),
  description: z.string().optional(),
  journey: z
    .string()
    .optional()
    .describe('A bundled scenario, or a file beside this one, whose steps run first. Its other keys carry over'),
  probe: z.boolean().optional().describe("Only the checks judge another's party by it, and no step can fail it"),
  oneTransport: z
    .boolean()
    .optional()
    .describe('As a probe, it is not played again over MCP where REST is offered too'),
  shares: z
    .int()
    .min(2)
    .max(8)
    .optional()
    .describe('A whole check divides its generated requests among so many runs, which go side by side'),
  tls: z.boolean().optional().describe('Our parties serve HTTPS, under a certificate made for the run'),
  shop: z
    .strictObject({
      currency: CURRENCY.optional(),
      prices: z.enum(['gross', 'net']).optional().describe('Whether the prices on our page count as including tax'),
      extras: z.array(z.enum(EXTRAS)).optional().describe('What the profile of our business holds beyond the usual'),
      gates: z
        .array(z.enum(Object.keys(SCOPES)))
        .optional()
        .describe('Scopes that our business keeps for signed-in buyers'),
    })
    .optional(),
  assistant: z
    .strictObject({
      release: z
        .enum(RELEASES.map(({ version }) => version))
        .optional()
        .describe("The UCP release to speak; otherwise chosen by the business's profile"),
      ap2: z.boolean().optional().describe('Offers AP2, and then pays with signed mandates'),
      without: z.array(z.enum(DEFAULT_CAPABILITIES)).optional().describe('Capabilities to leave out of its profile'),
    })
    .optional(),
  transport: z
    .enum(DIRECT_TRANSPORTS)
    .optional()
    .describe('How checkout.call reaches the business; defaults to REST if it is offered'),
  needs: z.array(z.string()).optional().describe('What a target must offer or permit, beyond what the steps show'),
  faults: z.array(FAULT_OR_ID).optional().describe('Faults to switch on, by id or written out'),
  findings: z
    .array(z.strictObject({ check: z.string(), culprit: z.enum(PARTIES).optional() }))
    .optional()
    .describe('The root findings that the run must have, and no others. An error may end the journey early'),
  steps: z.array(z.unknown()).optional().describe('Taken in order, until one fails'),
});

export type ScenarioFile = z.output<typeof SCENARIO_FORMAT>;
