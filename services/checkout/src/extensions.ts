import { isObject } from '@seamline/protocols/json';
import { EXTENSION_MEMBERS } from '@seamline/protocols/ucp/names';
import type { Intersection } from '@seamline/protocols/ucp/negotiate';

function without<Document>(document: Document, [member = '', ...deeper]: readonly string[]): Document {
  if (!isObject(document) || !Object.hasOwn(document, member)) return document;
  return { ...document, [member]: deeper.length > 0 ? without(document[member], deeper) : undefined };
}

/** A cart, a checkout or a request for one, less the members of the extensions that are not active. */
export function withoutInactive<Document>(document: Document, active: Intersection): Document {
  return [...EXTENSION_MEMBERS].reduce(
    (rest, [name, path]) => (active.has(name) ? rest : without(rest, path)),
    document,
  );
}
