import { jsonIn } from '@seamline/protocols/a2a/answers';
import { isEventStream, sseEvent } from '@seamline/protocols/a2a/sse';
import type { HttpHeaders } from '@seamline/protocols/http';
import { at, type JsonPath, listAt } from '@seamline/protocols/json';
import { select } from '../json-path.ts';
import type { Signing } from './signing.ts';

/** The first member of an edit says what it does. A path is an RFC 9535 query, and edits all that it selects. */
export type Edit =
  | { set: string; to: unknown }
  | { remove: string }
  | { rename: string; to: string }
  /** Adds members to an object. */
  | { merge: string; with: object }
  | { scale: string; by: number }
  | { raise: string; by: number }
  /** Turns a value into its JSON text. */
  | { quote: string }
  /** Puts what `fromRequest` selects in the request into an object, as the member `as`. */
  | { copyInto: string; as: string; fromRequest: string }
  /** Without `to`, removes the header. */
  | { header: string; to?: string }
  /** Edits the text of a header that is there. */
  | { inHeader: string; pattern: RegExp; with: string }
  | { status: number }
  /** The version of TLS that the answer seems to have come over. */
  | { tls: string }
  /** Signs the message, or the card in it, in this way once it has been edited. */
  | { sign: Signing }
  /** Edits the raw text, for what parsing would hide. */
  | { replace: RegExp; with: string };

/** What edits work on. A tool's input or output is one of these with a body alone. */
export interface Editable {
  body?: string;
  headers?: HttpHeaders;
  status?: number;
  /** Left by a `sign` edit for whoever signs the message again. */
  signing?: Signing;
}

type JsonEdit = Exclude<
  Edit,
  | { inHeader: string }
  | { header: string }
  | { status: number }
  | { tls: string }
  | { sign: Signing }
  | { replace: RegExp }
>;

function changed(edit: JsonEdit, value: unknown, request: unknown): unknown {
  if ('set' in edit) return structuredClone(edit.to);
  if ('merge' in edit) return { ...Object(value), ...structuredClone(edit.with) };
  if ('scale' in edit) return typeof value === 'number' ? Math.round(value * edit.by) : value;
  if ('raise' in edit) return typeof value === 'number' ? value + edit.by : value;
  if ('quote' in edit) return JSON.stringify(value);
  if ('copyInto' in edit) return { ...Object(value), [edit.as]: select(edit.fromRequest, request)[0]?.value };
  return undefined;
}

function editJson(body: unknown, edit: JsonEdit, root: JsonPath, request: unknown): unknown {
  const holder = { body };
  const query = String(Object.values(edit)[0]);
  // From the end, so that removing one element of a list does not move the others.
  for (const { value, path } of select(query, at(body, ...root)).reverse()) {
    const full = ['body', ...root, ...path];
    const key = full.pop() ?? '';
    const parent = Object(at(holder, ...full));
    if ('rename' in edit) parent[edit.to] = value;
    const next = changed(edit, value, request);
    if (next !== undefined) parent[key] = next;
    else if (Array.isArray(parent)) parent.splice(Number(key), 1);
    else delete parent[key];
  }
  return holder.body;
}

/** `root` is where in the body the paths start; `request` is the JSON of the exchange's request. */
export function applyEdit<Message extends Editable>(
  message: Message,
  edit: Edit,
  root: JsonPath,
  request: unknown,
): Message {
  if ('status' in edit || 'tls' in edit) return { ...message, ...edit };
  if ('sign' in edit) return { ...message, signing: edit.sign };
  if ('replace' in edit) return { ...message, body: message.body?.replace(edit.replace, edit.with) };
  if ('inHeader' in edit) {
    const to = message.headers?.[edit.inHeader]?.replace(edit.pattern, edit.with);
    return to === undefined ? message : applyEdit(message, { header: edit.inHeader, to }, root, request);
  }
  if ('header' in edit) {
    const { [edit.header]: _, ...others } = message.headers ?? {};
    return { ...message, headers: edit.to === undefined ? others : { ...others, [edit.header]: edit.to } };
  }
  const body = jsonIn(message);
  if (body === undefined) return message;
  const before = JSON.stringify(body);
  const result = editJson(body, edit, root, request);
  const after = JSON.stringify(result);
  if (after === before) return message;
  return { ...message, body: isEventStream(message.headers) ? listAt(result).map(sseEvent).join('') : after };
}
