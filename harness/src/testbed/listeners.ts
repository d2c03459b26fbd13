import type { Party } from '../core/parties.ts';
import { PARTIES } from '../core/parties.ts';
import { type Certificates, type Listener, listen } from '../net/listener.ts';
import type { TestbedOptions } from './options.ts';

export async function listenAll(ports: TestbedOptions['ports'], tls?: Certificates): Promise<Record<Party, Listener>> {
  const listeners: Partial<Record<Party, Listener>> = {};
  try {
    for (const party of PARTIES) listeners[party] = await listen(ports?.[party], tls);
  } catch (error) {
    for (const listener of Object.values(listeners)) listener.close();
    throw error;
  }
  return listeners as Record<Party, Listener>;
}
