import { endpointOf } from '@seamline/protocols/ucp/profile';
import type { DirectTransport } from '../core/config/format.ts';
import type { Safeguard } from '../core/faults/fault.ts';
import type { Target } from '../testbed/target/target.ts';
import type { Testbed } from '../testbed/testbed.ts';
import { createPayer } from './buying/payer.ts';
import { type CheckoutRequest, createShopper, type Shopper } from './buying/shopper.ts';
import { a2aChannel } from './channels/a2a.ts';
import type { Answer, Channel } from './channels/channel.ts';
import { inRelease } from './channels/in-release.ts';
import { type McpSession, mcpChannel, mcpSession } from './channels/mcp.ts';
import { restChannel } from './channels/rest.ts';
import { type Conversation, createConversation } from './conversation/state.ts';
import { createDiscovery, type Discovery } from './discovery.ts';
import { type Accounts, asBuyer, createAccounts } from './identity/accounts.ts';
import { createLinker } from './identity/link.ts';
import type { OwnProfile } from './own-profile.ts';

/** The buyer's agent, as far as it speaks HTTP. */
export interface Assistant extends OwnProfile {
  discovery: Discovery;
  accounts: Accounts;
  channels: Record<DirectTransport | 'a2a', Channel>;
  mcp: McpSession;
  /** What it has found out about the business's MCP endpoint. */
  learnt: Pick<Target, 'mcpEra'>;
  /** The transport of a call to the business that names none. */
  transport(): Promise<DirectTransport>;
  conversation: Conversation;
  shop(channel: Channel, request: CheckoutRequest): Promise<Answer>;
  adopt: Shopper['adopt'];
  /** Shows the buyer the checkout that the agent last showed, and records their answer. */
  decide(approves: boolean): Promise<void>;
  /** Whether it keeps a safeguard, which a fault can make it leave out. */
  heeds(safeguard: Safeguard): boolean;
}

export function createAssistant(given: Testbed, chosen?: DirectTransport): Assistant {
  const testbed = { ...given, profile: { url: given.assistantProfileUrl } };
  function heeds(safeguard: Safeguard): boolean {
    const fault = testbed.faults.find(({ skips }) => skips?.includes(safeguard));
    if (fault) testbed.injections.push({ fault: fault.id });
    return !fault;
  }
  const discovery = createDiscovery(testbed, heeds);
  async function transport(): Promise<DirectTransport> {
    const { profile } = await discovery.agreement();
    return chosen ?? (!endpointOf(profile, 'rest') && endpointOf(profile, 'mcp') ? 'mcp' : 'rest');
  }
  const learnt = { mcpEra: testbed.target?.mcpEra };
  const mcp = mcpSession(testbed, discovery, { memory: learnt });
  const accounts = createAccounts(testbed, createLinker(testbed, discovery, heeds));
  const payer = createPayer(testbed, discovery, heeds);
  const shop = createShopper(testbed, payer);
  const translated = inRelease(testbed, discovery);
  const conversation = createConversation();
  const channels = {
    rest: asBuyer(accounts, restChannel(testbed, discovery)),
    mcp: asBuyer(accounts, mcpChannel(testbed, mcp)),
    a2a: asBuyer(accounts, a2aChannel(testbed, discovery, conversation)),
  };
  return {
    profile: testbed.profile,
    heeds,
    discovery,
    accounts,
    channels,
    mcp,
    learnt,
    transport,
    conversation,
    shop: (channel, request) => shop(translated(channel), request),
    adopt: shop.adopt,
    async decide(approves) {
      const { checkout } = conversation;
      if (!checkout) throw new Error('The agent has shown no checkout yet, so there is nothing to approve.');
      await payer.mayPay({ checkout, instrument: undefined, approves });
    },
  };
}
