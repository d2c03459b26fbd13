import { randomUUID } from 'node:crypto';
import type { HttpRequest, HttpResponse } from '@seamline/protocols/http';
import { at, parseJson, sortedJson, stringAt } from '@seamline/protocols/json';
import { records } from '@seamline/protocols/records';
import { tokenizerOperation } from '@seamline/protocols/ucp/tokenization';

export const TOKENIZER_URL = 'https://seamline.example/mockpay/';

function answer(status: number, body: unknown): HttpResponse {
  return { status, headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
}

/** The mock handler's tokenizer [tokenization > Binding]. Any credential names a participant, who acts for no other. */
export function createTokenizer(): (request: HttpRequest) => HttpResponse {
  const vault = records<{ bound: string; credential: unknown }>();
  return (request) => {
    const sent = parseJson(request.body);
    const scope = [stringAt(sent, 'binding', 'type'), stringAt(sent, 'binding', 'id'), request.headers.authorization];
    if (!scope.every(Boolean)) return answer(400, { message: 'Send Authorization, and a type and an id to bind to.' });
    if (tokenizerOperation(request) === 'tokenize') {
      const token = `tok_${randomUUID()}`;
      vault.set(token, { bound: sortedJson(scope), credential: at(sent, 'credential') });
      return answer(200, { token });
    }
    const held = vault.get(stringAt(sent, 'token') ?? '');
    return held?.bound === sortedJson(scope)
      ? answer(200, held.credential)
      : answer(403, { message: 'This token is not yours.' });
  };
}
