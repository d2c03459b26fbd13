import type { HttpResponse } from '@seamline/protocols/http';
import type { JsonObject } from '@seamline/protocols/json';
import type { McpEra } from '@seamline/protocols/ucp/mcp-client';
import type { Tool } from '@seamline/protocols/webmcp/tool';
import { type Config, SWAPPABLE, type Swappable } from '../config/format.ts';
import type { Reach } from '../testbed/address.ts';
import type { ShopDetails } from '../testbed/sample.ts';
import type { RuntimeName } from '../trace/page.ts';
import type { Miss } from './documents.ts';
import type { Host } from './hosts.ts';

/** A profile or a card. `document` is undefined if it is not JSON. */
export interface Published {
  url: string;
  document: unknown;
  /** The URLs that redirected to it. */
  via: string[];
}

/** A checkout or cart that Seamline opened and could not cancel. */
export interface LeftOpen {
  resource: 'checkout' | 'cart';
  id: string;
  /** How the last attempt went, as in "was answered with HTTP 405". */
  reason: string;
}

/** The parties that are someone else's, and what they offer. It is found once, and shared by all runs. */
export interface Target {
  config: Config;
  /** `inTrial`: it carries an origin-trial token for WebMCP. */
  page?: { url: string; tools: Tool[]; runtime?: RuntimeName; inTrial?: boolean };
  agent?: Published;
  checkout?: Published;
  /** Whether our mocks play the parties that are not named here. */
  mocks: boolean;
  /** Where the other parties were looked for. */
  misses: (Miss & { party: Swappable })[];
  /** The profile names an agent whose card is not there. */
  deadLink?: boolean;
  /** That link is the agent's own endpoint, and `agent` holds a card that Seamline made up for it. */
  cardless?: boolean;
  /** The assistant's profile, if the user hosts it. */
  hosted?: JsonObject;
  /** The business's profile for the release in which it is met. */
  agreed?: JsonObject;
  /** The set-up message, once the business has turned down the assistant's profile. */
  profileRefusal?: string;
  /** Why else the business serves no request of the assistant's, if it does not. */
  barred?: string;
  /** Requests go without the assistant's signature, which is optional: the business refuses it, or the config says so. */
  unsigned?: boolean;
  /** The business's MCP endpoint has turned out to take no `initialize`, so no later run asks. */
  mcpEra?: McpEra;
  shop: ShopDetails;
  reach: Reach;
  /** The answers that discovery got, so that no run has to fetch them again. */
  fetched: Map<string, HttpResponse>;
  /** How each origin has been answering. */
  hosts: Map<string, Host>;
  leftOpen?: LeftOpen[];
  /** The URL that named this target on the command line, if one did. */
  args: string[];
}

export function foreignParties(target: Target): Swappable[] {
  return SWAPPABLE.filter((party) => target[party]);
}
