import type { HttpRequest } from '../http.ts';
import { at, parseJson } from '../json.ts';

/** Which of a tokenizer's two operations a request is, if either. Other APIs have such paths too, with other members. */
export function tokenizerOperation({ method, url, body }: HttpRequest): 'tokenize' | 'detokenize' | undefined {
  const [match, back] = /\/(de)?tokenize(?:\?|$)/.exec(url) ?? [];
  if (method !== 'POST' || !match) return undefined;
  const sent = parseJson(body);
  if (back) return at(sent, 'token') === undefined ? undefined : 'detokenize';
  return at(sent, 'credential', 'type') === undefined ? undefined : 'tokenize';
}
