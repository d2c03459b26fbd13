import { at, isObject, type JsonObject, listAt, objectAt, sortedJson } from '@seamline/protocols/json';
import { breaking, type Change, compareEntries, compatible, missingFrom, otherChanges, without } from './change.ts';

/** The scopes that a caller needs, by the name of each scheme. */
type Requirement = Record<string, unknown[]>;

export const SECURITY_MEMBERS = ['securityRequirements', 'security'];

/** Those of a card or a skill in either shape. They are alternatives, and none at all lets anyone in. */
export function requirementsOf(owner: unknown): Requirement[] {
  const entries = SECURITY_MEMBERS.flatMap((member) => listAt(owner, member)).map((entry) =>
    Object.entries(objectAt(at(entry, 'schemes') ?? entry)),
  );
  return entries.map((schemes) =>
    Object.fromEntries(schemes.map(([name, scopes]) => [name, listAt(at(scopes, 'list') ?? scopes).toSorted()])),
  );
}

export function requirementChanges(subject: string, before: Requirement[], after: Requirement[]): Change[] {
  const meets = (held: Requirement, needed: Requirement): boolean =>
    Object.entries(needed).every(
      ([name, scopes]) => Object.hasOwn(held, name) && missingFrom(scopes, listAt(held, name)).length === 0,
    );
  const refused = (ways: Requirement[], by: Requirement[]): string[] =>
    (ways.length > 0 ? ways : [{}])
      .filter((way) => by.length > 0 && !by.some((one) => meets(way, one)))
      .map(sortedJson);
  return [
    ...refused(before, after).map((way) =>
      breaking(subject, way === '{}' ? 'now needs authentication' : `no longer accepts the credentials ${way}`),
    ),
    ...refused(after, before).map((way) =>
      compatible(subject, way === '{}' ? 'no longer needs authentication' : `now accepts the credentials ${way}`),
    ),
  ];
}

/** The member of 1.0 that wraps each `type` of 0.3. */
const SCHEME_TYPES = {
  apiKeySecurityScheme: 'apiKey',
  httpAuthSecurityScheme: 'http',
  oauth2SecurityScheme: 'oauth2',
  openIdConnectSecurityScheme: 'openIdConnect',
  mtlsSecurityScheme: 'mutualTLS',
};

/** A scheme of either shape. The texts of its scopes and the case of an HTTP scheme's name do not count. */
function schemeOf(written: unknown): JsonObject {
  const [wrapper, type] = Object.entries(SCHEME_TYPES).find(([member]) => isObject(at(written, member))) ?? [];
  const scheme: JsonObject = wrapper ? { ...objectAt(written, wrapper), type } : objectAt(written);
  const flows = Object.entries(objectAt(scheme.flows)).map(([name, flow]) => [
    name,
    {
      ...objectAt(flow),
      scopes: Object.keys(objectAt(flow, 'scopes')),
      pkceRequired: at(flow, 'pkceRequired') || undefined,
    },
  ]);
  return {
    ...without(scheme, 'in'),
    location: scheme.location ?? scheme.in,
    scheme: typeof scheme.scheme === 'string' ? scheme.scheme.toLowerCase() : scheme.scheme,
    flows: Object.fromEntries(flows),
  };
}

export function schemeChanges(before: JsonObject, after: JsonObject): Change[] {
  return compareEntries(
    (name) => `agent security scheme ${name}`,
    objectAt(before, 'securitySchemes'),
    objectAt(after, 'securitySchemes'),
    (subject, a, b) => {
      const [had, has] = [schemeOf(a), schemeOf(b)];
      return [
        ...otherChanges(subject, had, has, { compared: ['flows'], harmless: ['bearerFormat'] }),
        ...compareEntries(
          (name) => `${subject}, flow ${name}`,
          objectAt(had.flows),
          objectAt(has.flows),
          (flow, old, now) =>
            otherChanges(
              flow,
              old,
              now,
              at(now, 'pkceRequired') ? { binding: ['pkceRequired'] } : { harmless: ['pkceRequired'] },
            ),
        ),
      ];
    },
  );
}
