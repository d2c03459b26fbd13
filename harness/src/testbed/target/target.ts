import type { HttpResponse } from '@seamline/protocols/http';
import type { JsonObject } from '@seamline/protocols/json';
import type { McpEra } from '@seamline/protocols/ucp/mcp-client';
import type { Tool } from '@seamline/protocols/webmcp/tool';
import type { Config } from '../../core/config/format.ts';
import { SWAPPABLE, type Swappable } from '../../core/parties.ts';
import type { RuntimeName } from '../../core/trace/page.ts';
import type { Reach } from '../../net/address.ts';
import type { Hosts } from '../../net/hosts.ts';
import type { ShopDetails } from '../sample.ts';

type Immutable<Value> = Value extends ((...args: never[]) => unknown) | ReadonlyMap<unknown, unknown>
  ? Value
  : Value extends object
    ? { readonly [Key in keyof Value]: Immutable<Value[Key]> }
    : Value;

/** A profile or a card. `document` is undefined if it is not JSON. */
export interface Published {
  url: string;
  document: unknown;
  /** The URLs that redirected to it. */
  via: readonly string[];
}

/** The parties that are someone else's, and what they offer. No run changes it. */
export type Target = Immutable<{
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
  /** The set-up message, if the business turned down the assistant's profile during discovery. */
  profileRefusal?: string;
  /** Why else the business serves no request of the assistant's, if it does not. */
  barred?: string;
  /** Requests go without the assistant's signature, which is optional: the business refuses it, or the config says so. */
  unsigned?: boolean;
  /** The business's MCP endpoint takes no `initialize`, so no run has to ask. */
  mcpEra?: McpEra;
  shop: ShopDetails;
  reach: Reach;
  /** The answers that discovery got, so that no run has to fetch them again. */
  fetched: ReadonlyMap<string, HttpResponse>;
  /** How each origin has been answering. It is the one thing that runs share, and only the network writes to it. */
  hosts: Hosts;
  /** The URL that named this target on the command line, if one did. */
  args: string[];
}>;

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
