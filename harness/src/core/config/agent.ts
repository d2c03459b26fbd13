import * as z from 'zod';

/** A probe goes one past each count, so these also bound its requests. */
const count = z.int().min(1).max(100);

/** What an agent's owner says of it, where A2A leaves the choice to them. */
export const AGENT_RULES = z
  .strictObject({
    refuses: z.array(z.enum(['other-content-types', 'other-input-modes'])).readonly(),
    limits: z.strictObject({ streams: count, webhooks: count, webhookLength: z.int().min(1).max(1_000_000) }).partial(),
  })
  .partial();
