import { expect, onTestFinished, test } from 'vitest';
import { freePort, serve } from '../../../test/stand-ins/serve.ts';
import { WEB_SERVERS } from '../../core/config/web-server.ts';
import { outputLines } from './output.ts';
import { startServers } from './servers.ts';

const start = (written) => startServers(WEB_SERVERS.parse(written));
const listening = (port, more = '') =>
  `node -e "${more}require('http').createServer((_, out) => out.writeHead(process.env.STATUS).end(String(process.pid))).listen(${port}, '127.0.0.1')"`;

test('overlapping sessions share a server, and the last one ends it although it ignores SIGTERM', async () => {
  const port = await freePort();
  const command = listening(port, "process.on('SIGTERM', () => {}); ");
  const server = { command, port, env: { STATUS: 200 }, gracefulShutdown: { signal: 'SIGTERM', timeout: 50 } };
  const [first, second] = await Promise.all([start(server), start(server)]);
  await first.stop();
  await second.requireAlive();
  await second.stop();
  await expect(fetch(`http://127.0.0.1:${port}`)).rejects.toThrow();
});

test('a server that is running is used only if that is asked for, and is left running', async () => {
  const { url, close } = await serve(({ path }) => [path === '/.well-known/ucp' ? 200 : 404, {}]);
  await expect(start({ command: 'exit 1', url })).rejects.toThrow(/is in use\. .*reuseExistingServer/);
  await (await start({ command: 'exit 1', url, reuseExistingServer: true })).stop();
  const servers = await start({ command: 'exit 1', url, reuseExistingServer: true });
  onTestFinished(servers.stop);
  close();
  await expect(servers.requireAlive()).rejects.toThrow('stopped listening');
});

test('a command that ends is reported with its output, and the servers before it are stopped', async () => {
  const [port, other] = [await freePort(), await freePort()];
  const servers = [
    { command: listening(port), port, env: { STATUS: 200 } },
    { name: 'API', command: 'echo No database. >&2; exit 7', port: other },
  ];
  await expect(start(servers)).rejects.toThrow(
    `The webServer API ended with exit code 7 before port ${other} was ready.\nThe end of its output:\n  | No database.`,
  );
  await expect(fetch(`http://127.0.0.1:${port}`)).rejects.toThrow();
});

test('a server that never gets ready is reported with its last answer', async () => {
  const { url } = await serve(() => [503, {}]);
  await expect(start({ command: 'sleep 30', url, timeout: 300 })).rejects.toThrow(
    `was not ready after 300 ms: ${url}/ answered 503.`,
  );
});

test("a server's output shows no secret, and commands neither a terminal nor a CI runner", () => {
  const output = [
    '\u001b[31m::error::forged ##[group]\u001b[0m',
    'paying with sk_live_abcdef at postgres://shop:hunter@db/shop',
    `{ authorization: 'Bearer eyJh.bGci.0iJ9', cookie: 'sid=0123456789' }`,
    "KeyError: 'line_items'",
  ];
  expect(
    outputLines(output.join('\n'), { STRIPE_KEY: 'sk_live_abcdef' }).map((line) => line.replace(/-\d+]/g, ']')),
  ).toEqual([
    'The end of its output:',
    '  | ::error::forged #\\u0023[group]',
    '  | paying with [secret] at postgres://[secret]@db/shop',
    "  | { authorization: 'Bearer [secret]', cookie: 'sid=[secret]' }",
    "  | KeyError: 'line_items'",
  ]);
});
