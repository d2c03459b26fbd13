import { at, isObject, type JsonObject, listAt, objectAt, stringAt } from '../json.ts';

const SCHEME_MEMBERS = {
  apiKey: 'apiKeySecurityScheme',
  http: 'httpAuthSecurityScheme',
  oauth2: 'oauth2SecurityScheme',
  openIdConnect: 'openIdConnectSecurityScheme',
  mutualTLS: 'mtlsSecurityScheme',
};

function mapValues(value: unknown, change: (item: unknown) => unknown): JsonObject {
  return Object.fromEntries(Object.entries(objectAt(value)).map(([key, item]) => [key, change(item)]));
}

function withRequirements(holder: JsonObject): JsonObject {
  const { security, ...rest } = holder;
  if (!Array.isArray(security) || 'securityRequirements' in rest) return holder;
  return { ...rest, securityRequirements: security.map((one) => ({ schemes: mapValues(one, (list) => ({ list })) })) };
}

function wrappedScheme(scheme: unknown): unknown {
  const { type, in: location, ...rest } = objectAt(scheme);
  const member = stringAt(SCHEME_MEMBERS, String(type));
  return member ? { [member]: { ...(location !== undefined && { location }), ...rest } } : scheme;
}

function withInterfaces(card: JsonObject): JsonObject {
  const { url, preferredTransport = 'JSONRPC', protocolVersion = '0.3.0', additionalInterfaces, ...rest } = card;
  if (!url || 'supportedInterfaces' in card) return card;
  const supportedInterfaces = [{ url, transport: preferredTransport }, ...listAt(additionalInterfaces)].map((one) => ({
    url: at(one, 'url'),
    protocolBinding: at(one, 'transport'),
    protocolVersion,
  }));
  return { ...rest, supportedInterfaces };
}

/** A card as the Python SDK reads it, with the members of 0.3 turned into those of 1.0. */
export function upgraded(card: JsonObject): JsonObject {
  const result = { ...withRequirements(withInterfaces(card)) };
  if (result.supportsAuthenticatedExtendedCard === true) {
    delete result.supportsAuthenticatedExtendedCard;
    result.capabilities = { extendedAgentCard: true, ...objectAt(card, 'capabilities') };
  }
  if (isObject(card.securitySchemes)) result.securitySchemes = mapValues(card.securitySchemes, wrappedScheme);
  if (Array.isArray(card.skills))
    result.skills = card.skills.map((one) => (isObject(one) ? withRequirements(one) : one));
  return result;
}

/** Python's `repr` of a float. */
function float(value: number): string {
  const [digits, exponent] = value.toExponential().split('e');
  const power = Number(exponent);
  if (power < -4 || power >= 16) return `${digits}e${power < 0 ? '-' : '+'}${String(Math.abs(power)).padStart(2, '0')}`;
  return Number.isInteger(value) ? `${Object.is(value, -0) ? '-0' : value}.0` : String(value);
}

/** UTF-8 bytes sort as code points do. */
function byCodePoint(a: string, b: string): number {
  return Buffer.compare(Buffer.from(a), Buffer.from(b));
}

/** `json.dumps` with sorted keys and no spaces, of a value whose numbers are all floats. */
export function pythonJson(value: unknown): string {
  if (typeof value === 'number') return float(value);
  if (Array.isArray(value)) return `[${value.map(pythonJson).join(',')}]`;
  if (isObject(value)) {
    const keys = Object.keys(value).sort(byCodePoint);
    return `{${keys.map((key) => `${pythonJson(key)}:${pythonJson(value[key])}`).join(',')}}`;
  }
  return JSON.stringify(value).replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
