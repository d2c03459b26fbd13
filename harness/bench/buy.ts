import { ucpClient } from './ucp-client.ts';

// Buys so many times, one after another. It is given what `serve.ts` has printed, an origin and the number.

const [served = '', origin = '', flows] = process.argv.slice(2);
const client = await ucpClient(JSON.parse(served));
for (let flow = 0; flow < Number(flows); flow++) await client.buy(origin);
await client.close();
