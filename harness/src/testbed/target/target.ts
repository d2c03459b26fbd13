import type { HttpResponse } from '@seamline/protocols/http';
import type { JsonObject } from '@seamline/protocols/json';
import type { McpEra } from '@seamline/protocols/ucp/mcp-client';
import type { Tool } from '@seamline/protocols/webmcp/tool';
import type { Config } from '../../core/config/format.ts';
import { SWAPPABLE, type Swappable } from '../../core/parties.ts';
import type { RuntimeName } from '../../core/trace/page.ts';
import type { Reach } from '../../net/address.ts';
import type { Host } from '../../net/hosts.ts';
import type { LeftOpen } from '../../report/model/parts.ts';
import type { ShopDetails } from '../sample.ts';

/** A profile or a card. `document` is undefined if it is not JSON. */
export interface Published {
  url: string;
  document: unknown;
  /** The URLs that redirected to it. */
  via: string[];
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

/** A place where nothing was found. */
export interface Miss {
  url: string;
  why: string;
  /** What the answer shows, if anything: that there is no such thing, that the server is down, or a page without tools. */
  shows?: 'absent' | 'down' | 'no tools';
}
