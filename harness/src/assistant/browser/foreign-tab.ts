import { readStorageState } from '../../core/config/storage-state.ts';
import type { Target } from '../../testbed/target/target.ts';
import { openGate } from './gate.ts';
import type { BrowserPool } from './pool.ts';
import type { Tab } from './tab.ts';
import { verifyingRelay } from './verifying-relay.ts';

/**
 * Adds the config's credentials, and keeps the tab on the origins that the user named and those to which its first
 * page redirects. The DevTools protocol asks anew at each redirect, so a credential never follows one.
 */
async function intercept(tab: Tab, { config, reach }: Target): Promise<void> {
  const { page, cdp } = tab;
  const origins = new Set(reach.named.keys());
  const { frameTree } = await cdp.send('Page.getFrameTree');
  cdp.on('Fetch.requestPaused', ({ requestId, request, resourceType, frameId }) => {
    const { origin } = new URL(request.url);
    const navigates = resourceType === 'Document' && frameId === frameTree.frame.id;
    if (navigates && page.url() === 'about:blank') origins.add(origin);
    const own = Object.entries(request.headers).map(([name, value]) => [name.toLowerCase(), value]);
    const merged = config.headers[origin] && { ...config.headers[origin], ...Object.fromEntries(own) };
    const headers = merged && Object.entries(merged).map(([name, value]) => ({ name, value: String(value) }));
    const handled =
      navigates && !origins.has(origin) && !tab.mayLeave
        ? cdp.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' })
        : cdp.send('Fetch.continueRequest', { requestId, headers });
    handled.catch(() => undefined);
  });
  const credentialed = Object.keys(config.headers).map((origin) => ({ urlPattern: `${origin}/*` }));
  await cdp.send('Fetch.enable', { patterns: [{ resourceType: 'Document' }, ...credentialed] });
}

/** A tab for a page that is not ours, with the user's session and within the target's reach. */
export async function foreignTab(browser: BrowserPool, target: Target): Promise<Tab> {
  const { config, reach } = target;
  const gate = await openGate(reach, config.ca ? await verifyingRelay(config.ca) : undefined);
  const tab = await browser.take({
    storageState: config.storageState && readStorageState(config.storageState),
    // The gate then verifies each server, and the only certificate that Chromium sees is the gate's.
    ignoreHTTPSErrors: config.ca !== undefined,
    acceptDownloads: false,
    proxy: { server: gate.url, bypass: '<-loopback>' },
  });
  // One slow image or tracker must not cost the whole page.
  tab.waitUntil = 'domcontentloaded';
  tab.page.context().once('close', gate.close);
  tab.page.on('popup', (popup) => popup.close().catch(() => undefined));
  await intercept(tab, target);
  return tab;
}

const imageless = new WeakSet<Tab>();

/** Our page shows the images that a business names, and its tab has no gate to hold those within the target's reach. */
export async function withoutImages(tab: Tab): Promise<void> {
  if (imageless.has(tab)) return;
  imageless.add(tab);
  tab.cdp.on('Fetch.requestPaused', ({ requestId }) => {
    tab.cdp.send('Fetch.failRequest', { requestId, errorReason: 'BlockedByClient' }).catch(() => undefined);
  });
  await tab.cdp.send('Fetch.enable', { patterns: [{ resourceType: 'Image' }] });
}
