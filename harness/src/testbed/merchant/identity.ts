import { randomUUID } from 'node:crypto';
import type { Linking } from '@seamline/checkout';
import { businessMetadata, createIdentityApp, providersAt } from '@seamline/identity';
import type { Clock, Transport } from '@seamline/protocols/http';
import type { Party } from '../../core/parties.ts';
import type { Listener } from '../../net/listener.ts';
import { SAMPLE_ACCOUNTS } from '../sample.ts';

interface Setting {
  shopName: string;
  businessUrl: string;
  gates?: readonly string[];
  withProvider?: boolean;
  clock: Clock;
  hop(from: Party, to: Party): Transport;
}

/** Serves the authorization server, and gives what the business needs in order to rely on it. */
export function serveIdentity(listener: Listener, { gates = [], hop, ...setting }: Setting): Linking {
  const { url } = listener;
  const secret = randomUUID();
  const secrets = new Map([[setting.businessUrl, secret]]);
  listener.serve(
    () => createIdentityApp({ ...setting, url, secrets, accounts: SAMPLE_ACCOUNTS }),
    hop('assistant', 'identity'),
  );
  return {
    metadata: businessMetadata(url, setting.businessUrl, setting.withProvider),
    providers: setting.withProvider ? providersAt(url) : undefined,
    secret,
    gates,
    transport: hop('checkout', 'identity'),
  };
}
