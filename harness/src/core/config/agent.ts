import * as z from 'zod';

/** A probe goes one past each count, so these also bound its requests. */
const count = z.int().min(1).max(100);

/** What an agent's owner says of it, where A2A leaves the choice to them. */
export const AGENT_RULES = z
  .strictObject({
    refuses: z
      .array(z.enum(['other-content-types', 'other-input-modes']))
      .readonly()
      .describe(
        'other-content-types is JSON labelled text/plain, which any web page can make a browser send. other-input-modes is a part whose media type the card does not list',
      ),
    limits: z
      .strictObject({ streams: count, webhooks: count, webhookLength: z.int().min(1).max(1_000_000) })
      .partial()
      .describe(
        'The most open streams and push configurations that a task may have (up to 100 each), and the longest token of a push configuration',
      ),
  })
  .partial();
