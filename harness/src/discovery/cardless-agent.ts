import { randomUUID } from 'node:crypto';
import { writeCall } from '@seamline/protocols/a2a/calls';
import { ERRORS } from '@seamline/protocols/a2a/errors';
import { A2A_VERSION, LEGACY_VERSION } from '@seamline/protocols/a2a/names';
import type { Transport } from '@seamline/protocols/http';
import { at, type JsonObject, parseJson, stringAt } from '@seamline/protocols/json';
import { extensionUri } from '@seamline/protocols/ucp/a2a-binding';
import { UCP_VERSION } from '@seamline/protocols/ucp/names';

/**
 * A profile's a2a endpoint has to be the card's URL, and some name the agent's JSON-RPC endpoint instead. This asks it
 * for a task that does not exist. If it answers in JSON-RPC, the result is a card that leads to it.
 */
export async function impliedCard(url: string, profile: unknown, send: Transport): Promise<JsonObject | undefined> {
  const question = writeCall({ url, binding: 'JSONRPC', version: A2A_VERSION }, 'GetTask', { id: randomUUID() }, 0);
  const answer = parseJson((await send(question).catch(() => undefined))?.body ?? '');
  if (at(answer, 'jsonrpc') !== '2.0') return undefined;
  // One that does not know the method of 1.0 is taken for 0.3, which the examples of UCP's binding speak.
  const protocolVersion = at(answer, 'error', 'code') === ERRORS.TaskNotFound.code ? A2A_VERSION : LEGACY_VERSION;
  return {
    name: 'an endpoint without a card',
    supportedInterfaces: [{ url, protocolBinding: 'JSONRPC', protocolVersion }],
    capabilities: { extensions: [{ uri: extensionUri(stringAt(profile, 'ucp', 'version') ?? UCP_VERSION) }] },
  };
}
