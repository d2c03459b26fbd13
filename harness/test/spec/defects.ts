import { type JsonObject, listAt, objectAt } from '@seamline/protocols/json';

/** Mends the places where a published schema rejects what the specification's prose asks for. */
export function mendDefects(file: JsonObject): void {
  const id = String(file.$id);
  // The pattern rejects every real SD-JWT: both the closing "~" and the key-binding JWT.
  if (id.endsWith('ap2_mandate.json')) {
    objectAt(file, '$defs', 'checkout_mandate').pattern = '^[\\w-]+\\.[\\w-]*\\.[\\w-]+(~[\\w.-]*)*$';
  }
  // The example of a platform's profile gives no endpoint, and in 2026-01-11 no service either.
  if (id.endsWith('/2026-01-23/schemas/service.json')) {
    for (const arm of listAt(file, '$defs', 'platform_schema', 'allOf', 2, 'anyOf')) {
      objectAt(arm).required = listAt(arm, 'required').filter((name) => name !== 'endpoint');
    }
  }
  if (id.endsWith('/2026-01-11/schemas/discovery/profile.json')) {
    const ucp = { $ref: new URL('../ucp.json#/$defs/platform_profile', id).href };
    const platform_profile = { ...file, $id: undefined, properties: { ...objectAt(file, 'properties'), ucp } };
    file.$defs = { business_profile: { $ref: id }, platform_profile };
  }
  if (id.endsWith('/2026-01-11/schemas/ucp.json')) {
    const definitions = objectAt(file, '$defs');
    definitions.platform_profile = {
      ...objectAt(definitions, 'discovery_profile'),
      required: ['version', 'capabilities'],
    };
  }
  // A store also passes as an address, so no store satisfies this `oneOf`. Nor does a card, which passes as a token.
  if (/(fulfillment_destination|payment_credential)\.json$/.test(id) && file.oneOf) {
    file.anyOf = file.oneOf;
    delete file.oneOf;
  }
}
