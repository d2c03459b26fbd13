import { at, numberAt, parseJson, stringAt } from '../json.ts';

/** What an origin-trial token claims. Its signature is Chrome's to verify. */
export interface TrialToken {
  origin: string;
  /** In milliseconds since 1970. */
  expires: number;
  subdomains: boolean;
  thirdParty: boolean;
}

/** A version byte, an Ed25519 signature and a length come before the JSON. */
const PAYLOAD_OFFSET = 1 + 64 + 4;

/** The WebMCP tokens among the values of `Origin-Trial` headers and meta tags. */
export function trialTokensIn(values: readonly string[]): TrialToken[] {
  return values
    .flatMap((value) => value.split(/[,\n]/))
    .map((token) => parseJson(Buffer.from(token, 'base64').subarray(PAYLOAD_OFFSET).toString()))
    .filter((claims) => /webmcp/i.test(stringAt(claims, 'feature') ?? ''))
    .map((claims) => ({
      origin: stringAt(claims, 'origin') ?? '',
      expires: (numberAt(claims, 'expiry') ?? 0) * 1000,
      subdomains: at(claims, 'isSubdomain') === true,
      thirdParty: at(claims, 'isThirdParty') === true,
    }));
}

export function coversOrigin({ origin, subdomains, thirdParty }: TrialToken, page: URL): boolean {
  // A third-party token names the origin of the script that adds it.
  if (thirdParty) return true;
  if (!URL.canParse(origin)) return false;
  const { protocol, host } = new URL(origin);
  return page.protocol === protocol && (page.host === host || (subdomains && page.host.endsWith(`.${host}`)));
}
