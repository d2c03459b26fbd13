import type { HttpHeaders } from '@seamline/protocols/http';
import type { UcpAnswer } from '@seamline/protocols/ucp/client';
import type { UcpRequest } from '@seamline/protocols/ucp/operations';
import type { Goal } from '../goal.ts';

/** The ways in which a step can have its request signed wrongly. `sound` signs even for a business that refuses our key, and `web-bot-auth` is sound too. */
export const SIGNATURE_FLAWS = [
  'sound',
  'none',
  'forged',
  'unknown-key',
  'body-changed',
  'body-uncovered',
  'der',
  'web-bot-auth',
  'web-bot-auth-plain-kid',
  'agent-uncovered',
] as const;
export type SignatureFlaw = (typeof SIGNATURE_FLAWS)[number];

export interface SendOptions {
  /** Replace the binding's own headers. `null` removes one. */
  headers?: Record<string, string | null>;
  /** How the request's signature is wrong. */
  signature?: SignatureFlaw;
  deliberate?: boolean;
  audit?: boolean;
  /** What the request is for. An agent may ask about any of it. */
  goal?: Goal;
}

export interface Answer extends UcpAnswer {
  /** What was said, if a conversation with an agent led nowhere. */
  transcript?: string[];
  /** What the agent said, if it ended its task as failed. */
  failure?: string;
  /** Why there is no result, if that was said outside UCP's members. */
  reason?: string;
  /** No completion was sent, since the checkout never became fit for one. This is the checkout as it stands. */
  unsent?: boolean;
}

/** One way for the assistant to reach a business. */
export type Channel = (request: UcpRequest, options?: SendOptions) => Promise<Answer>;

export function withHeaders(own: HttpHeaders, { headers = {} }: SendOptions): HttpHeaders {
  const result = { ...own };
  for (const [name, value] of Object.entries(headers)) {
    if (value === null) delete result[name.toLowerCase()];
    else result[name.toLowerCase()] = value;
  }
  return result;
}
