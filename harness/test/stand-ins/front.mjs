import { spawn } from 'node:child_process';
import { appendFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

// A team's server as a process: it serves the shop at BEHIND on PORT, beside a helper in a process group of its own.
// Both note their ids in the file "pids". It crashes at the first request whose path matches CRASH_AT.
const { BEHIND, PORT, CRASH_AT } = process.env;
const helper = CRASH_AT ? [] : [spawn('sleep', ['60'], { detached: true, stdio: 'ignore' }).pid];
appendFileSync('pids', `${[process.pid, ...helper].join('\n')}\n`);

async function relay(incoming, outgoing) {
  const { method, url, headers } = incoming;
  const body = (await text(incoming)) || undefined;
  const answer = await fetch(BEHIND + url, { method, body, headers: { ...headers, connection: 'close' } });
  const { 'transfer-encoding': _, 'content-length': __, ...fields } = Object.fromEntries(answer.headers);
  outgoing.writeHead(answer.status, fields).end((await answer.text()).replaceAll(BEHIND, `http://127.0.0.1:${PORT}`));
}

createServer((incoming, outgoing) => {
  if (CRASH_AT && incoming.url.match(CRASH_AT)) throw new Error('The database has gone.');
  // A caller that hangs up must not end the server.
  relay(incoming, outgoing).catch(() => outgoing.destroy());
}).listen(Number(PORT), '127.0.0.1');
