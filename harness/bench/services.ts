import { TAPPED } from '../src/net/network.ts';
import { CATALOGUE } from '../src/setup/catalogue.ts';
import type { TestbedOptions } from '../src/testbed/options.ts';
import { startTestbed, type Testbed } from '../src/testbed/testbed.ts';

/** Our parties without the harness: a caller that sends `direct` is not recorded, and nothing is kept or judged. */
export async function bareServices(
  options?: Partial<TestbedOptions>,
): Promise<Testbed & { direct: Record<string, string> }> {
  const testbed = await startTestbed({ catalogue: CATALOGUE, ...options });
  testbed.tap.onExchange = () => testbed.tap.exchanges.splice(0);
  return { ...testbed, direct: { [TAPPED.header]: TAPPED.value } };
}
