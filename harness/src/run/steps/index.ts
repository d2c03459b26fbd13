import { a2aAwait, a2aCall } from './a2a.ts';
import { buyerAllows } from './buyer.ts';
import { clockAdvance } from './clock.ts';
import { agentSend, checkoutCall } from './commerce.ts';
import { discover } from './discover.ts';
import { embeddedOpen, embeddedPress } from './embedded.ts';
import { ucpExtensions } from './extensions.ts';
import { identityCall } from './gated-call.ts';
import { httpSend } from './http.ts';
import { IDENTITY_STEPS } from './identity.ts';
import { identityChain, identityForge, identityTamper } from './identity-chain.ts';
import { merchantStore } from './key-store.ts';
import { keysRotate } from './keys.ts';
import { ucpLocations } from './locations.ts';
import { mcpSend } from './mcp.ts';
import { merchantOrder } from './merchant.ts';
import { olderProfiles } from './older-profiles.ts';
import { pageCall, pageOpen, pageShows } from './page.ts';
import { pageClick, pageFill, pageRead } from './page-by-hand.ts';
import { pageCrawl, pageExercise, pageIdle } from './page-probes.ts';
import { checkoutAuthenticate, checkoutSplit } from './payments.ts';
import { ucpPermalink } from './permalink.ts';
import { assistantPresents } from './presents.ts';
import type { StepKind } from './step.ts';
import { assistantEnds, buyerAsks, pagePick } from './task.ts';
import { tlsOffer } from './tls.ts';
import { assistantReceived } from './webhooks.ts';

export const BASIC_KINDS: readonly StepKind[] = [
  pageOpen,
  pageCall,
  pageShows,
  pageClick,
  pageFill,
  pageRead,
  pageCrawl,
  pageExercise,
  pageIdle,
  discover,
  agentSend,
  a2aCall,
  a2aAwait,
  checkoutCall,
  mcpSend,
  merchantOrder,
  merchantStore,
  embeddedOpen,
  embeddedPress,
  httpSend,
  tlsOffer,
  assistantPresents,
  ucpExtensions,
  ucpLocations,
  ucpPermalink,
  checkoutSplit,
  checkoutAuthenticate,
  identityChain,
  identityForge,
  identityTamper,
  olderProfiles,
  ...IDENTITY_STEPS,
  identityCall,
  keysRotate,
  assistantReceived,
  buyerAllows,
  buyerAsks,
  pagePick,
  assistantEnds,
  clockAdvance,
];
