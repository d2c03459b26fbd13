import { type JsonObject, objectAt } from '@seamline/protocols/json';

/** Mends the places where a published schema rejects what the specification's prose asks for. */
export function mendDefects(file: JsonObject): void {
  const id = String(file.$id);
  // The pattern rejects every real SD-JWT: both the closing "~" and the key-binding JWT.
  if (id.endsWith('/ap2_mandate.json')) {
    objectAt(file, '$defs', 'checkout_mandate').pattern = '^[\\w-]+\\.[\\w-]*\\.[\\w-]+(~[\\w.-]*)*$';
  }
  // A store also passes as an address, so no store satisfies this `oneOf`.
  if (id.endsWith('/fulfillment_destination.json') && file.oneOf) {
    file.anyOf = file.oneOf;
    delete file.oneOf;
  }
}
