import { bundled, type Row, row, started } from './measure.ts';
import { flood, type Served, ucpClient } from './ucp-client.ts';

const WARM_UP_MS = 2000;
const MEASURED_MS = 5000;

/** Signed creates and completions against our business in a process of its own, which verifies, validates and signs. */
export async function checkoutLoad(peerFlows: number | undefined): Promise<Row[]> {
  const { server, line } = await started([await bundled('serve')]);
  const served: Served = JSON.parse(line);
  const client = await ucpClient(served);
  try {
    await flood(client, served.checkout, WARM_UP_MS);
    const from = performance.now();
    const flows = await flood(client, served.checkout, MEASURED_MS);
    return [row('checkout-load', flows / ((performance.now() - from) / 1000), peerFlows, 'times as fast', 'flows/s')];
  } finally {
    server.kill();
    await client.close();
  }
}
