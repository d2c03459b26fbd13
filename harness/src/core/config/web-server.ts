import * as z from 'zod';
import { text, url, whole } from './values.ts';

const SERVER = z
  .strictObject({
    command: text.describe('The shell command that starts it, and runs for as long as it does'),
    url: url
      .optional()
      .describe(
        'It is ready when this answers with a status below 404, without following a redirect. If / answers 404, then /index.html, a UCP profile or an Agent Card will do',
      ),
    port: whole(1, 65_535).optional().describe('In place of url: it is ready when this port accepts a connection'),
    cwd: text.default('.').describe("Where the command runs, from the config's folder"),
    env: z
      .record(z.string(), z.union([z.string(), z.number(), z.boolean()]).transform(String))
      .default({})
      .describe('Variables beside those that it inherits. The command reads them as $NAME'),
    timeout: whole(1, 2 ** 31 - 1)
      .default(60_000)
      .describe('How long it may take to get ready, in milliseconds. The default is 60000'),
    reuseExistingServer: z.boolean().default(false).describe('Uses one that is running already, and leaves it running'),
    name: text.optional().describe('What messages call it'),
    ignoreHTTPSErrors: z
      .boolean()
      .default(false)
      .describe('Accepts any certificate while waiting. The checks still trust only `ca` and the usual authorities'),
    gracefulShutdown: z
      .strictObject({ signal: z.enum(['SIGINT', 'SIGTERM']), timeout: whole(0, 2 ** 31 - 1) })
      .default({ signal: 'SIGTERM', timeout: 2000 })
      .describe(
        'The signal that asks it to end, and the milliseconds until it is killed. 0 waits for ever. The default is SIGTERM and 2000',
      ),
  })
  .refine((one) => (one.url === undefined) !== (one.port === undefined), 'Give either "url" or "port" to wait for.');

export type WebServer = z.output<typeof SERVER> & { /** Further authorities to trust, from the config. */ ca?: string };

/** The team's own servers, under the keys that Playwright's `webServer` has. */
export const WEB_SERVERS = z.union([SERVER, z.array(SERVER)]).transform((given): WebServer[] => [given].flat());
