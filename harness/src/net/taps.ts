import type { Config } from '../core/config/format.ts';
import { readAuthorities } from '../core/config/keys.ts';
import { DEFAULT_TIMEOUT_MS } from '../core/deadline.ts';
import { UsageError } from '../core/errors.ts';
import { type Observer, openReverseProxies, type ProxyOptions } from './reverse-proxy.ts';

type TapSettings = Readonly<Pick<Config, 'taps' | 'ca' | 'timeout'>>;

/** A port of the config, which listens for as long as anyone holds it. */
interface OpenPort {
  opening: Promise<() => void>;
  holders: number;
  observer?: Observer;
}

/** A port belongs to the whole process. It outlasts each run, so that no kept connection of its caller's breaks. */
const ports = new Map<number, OpenPort>();

export const UNOBSERVED: Observer = {
  edits: () => false,
  carry: (request, forward) => forward(request),
  missed: () => undefined,
};

export function proxiesOf({ taps, ca, timeout = DEFAULT_TIMEOUT_MS }: TapSettings): ProxyOptions[] {
  const trusted = ca ? readAuthorities(ca) : undefined;
  return Object.entries(taps).map(([port, upstream]) => ({
    port: Number(port),
    upstream,
    ca: trusted,
    timeoutMs: timeout,
  }));
}

function open(options: ProxyOptions): OpenPort {
  const current = (): Observer => port.observer ?? UNOBSERVED;
  const opening = openReverseProxies([options], () => ({
    edits: () => current().edits(),
    carry: (request, forward) => current().carry(request, forward),
    missed: (request, because) => current().missed(request, because),
  }));
  const port: OpenPort = { opening, holders: 0 };
  return port;
}

/** Each testbed opens the taps for itself. This keeps them open for servers that start, for discovery and between runs. */
export async function holdTapsOfTargets(config: Config): Promise<() => Promise<void>> {
  const settings = Object.keys(config.targets).length > 0 ? config : { taps: {} };
  // Nothing in a call says which of two testbeds it belongs to.
  const taken = Object.keys(settings.taps).find((port) => ports.has(Number(port)));
  if (taken) throw new UsageError(`The tap on port ${taken} serves one testbed at a time. Close the other one first.`);
  return holdTaps(settings);
}

/** Keeps the config's taps open until the result is called. With `observerFor`, what passes them is shown to that. */
export async function holdTaps(
  config: TapSettings,
  observerFor?: (options: ProxyOptions) => Observer,
): Promise<() => Promise<void>> {
  const held = proxiesOf(config).map((options) => {
    const port = ports.get(options.port) ?? open(options);
    const observer = observerFor?.(options);
    ports.set(options.port, port);
    port.holders += 1;
    port.observer = observer ?? port.observer;
    return { number: options.port, port, observer };
  });
  async function release(): Promise<void> {
    for (const { number, port, observer } of held.splice(0)) {
      if (port.observer === observer) port.observer = undefined;
      if (--port.holders > 0) continue;
      ports.delete(number);
      (await port.opening.catch(() => undefined))?.();
    }
  }
  await Promise.all(held.map(({ port }) => port.opening)).catch(async (error: unknown) => {
    await release();
    throw error;
  });
  return release;
}
