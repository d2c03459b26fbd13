import { Agent } from 'node:http';
import { type AgentOptions, Agent as SecureAgent } from 'node:https';
import { HttpProxyAgent } from 'http-proxy-agent';
import { HttpsProxyAgent } from 'https-proxy-agent';
import type { Way } from './proxy.ts';
import type { Dialling } from './wire.ts';

/** An idle connection is dropped before its server would, often after 5 s. A request sent just then would be reset. */
const REUSE = { keepAlive: true, timeout: 4000 };

export interface Connections {
  /** To one of our own listeners. */
  own(place: URL): Dialling;
  /** Without `reuse`, the request has a new connection to itself. */
  foreign(place: URL, way: Way, reuse: boolean): Dialling;
  close(): void;
}

/** The connections of one network. `ownCa` vouches for our own listeners, and `ca` for all others. */
export function openConnections(timeoutMs: number, ca: AgentOptions['ca'], ownCa?: string): Connections {
  const agents = new Map<string, Agent>();

  function agentFor({ protocol }: URL, options: AgentOptions, pool: string, proxy?: URL): Agent {
    const key = `${pool} ${protocol} ${proxy}`;
    const secure = protocol === 'https:';
    // A proxy's agent cannot be interrupted while it connects, so it needs the time-out itself.
    const create = (): Agent =>
      proxy
        ? new (secure ? HttpsProxyAgent : HttpProxyAgent)(proxy, { ...options, timeout: timeoutMs })
        : new (secure ? SecureAgent : Agent)(options);
    const agent = agents.get(key) ?? create();
    agents.set(key, agent);
    return agent;
  }

  return {
    own: (place) => ({ agent: agentFor(place, { ...REUSE, ca: ownCa }, 'own') }),
    foreign(place, { proxy, lookup }, reuse) {
      const agent = agentFor(place, { ...(reuse && REUSE), ca }, reuse ? 'reused' : 'single', proxy);
      if (!proxy) return { agent, lookup };
      // Given only a path, the agent would take the destination from the Host header, which no guard has checked.
      return place.protocol === 'https:'
        ? { agent, ca }
        : { agent, path: place.origin + place.pathname + place.search };
    },
    close() {
      for (const agent of agents.values()) agent.destroy();
    },
  };
}
