function anyOf(...lists: string[]): RegExp {
  return new RegExp(`^(${lists.join(' ').split(' ').join('|')})$`, 'i');
}

const NEGOTIATION =
  'accept accept-(charset|encoding|language) content-(type|language) cache-control host origin ' +
  'ucp-(agent|extension) (x-)?a2a-(version|extensions) mcp-protocol-version signature-agent';

/** The headers that hold no secret even in a config, where a signature or a user agent is what opens a firewall. */
export const NEGOTIATION_HEADER = anyOf(NEGOTIATION);

/** The headers whose values are shown. A URL in one of them is treated like any other. */
export const HARMLESS_HEADER = anyOf(
  NEGOTIATION,
  'accept-(ranges|patch|post|ch|signature) age allow alt-svc connection date deprecation etag expect expires keep-alive',
  'content-(digest|disposition|encoding|length|location|range) if-[a-z-]+ last-event-id last-modified link location',
  'pragma prefer priority range referer retry-after server server-timing status sunset te transfer-encoding upgrade',
  'user-agent vary via www-authenticate (x-)?rate-?limit(-[a-z-]+)? x-(cache|powered-by) cf-(ray|cache-status)',
  'access-control-[a-z-]+ cross-origin-[a-z-]+ sec-(ch|fetch)-[a-z-]+ sec-gpc dnt upgrade-insecure-requests',
  'content-security-policy (permissions|referrer)-policy origin-(agent-cluster|trial) strict-transport-security',
  'x-(content-type-options|frame-options|xss-protection|robots-tag|accel-buffering|forwarded-proto|forwarded-host)',
  '(x-)?(request|correlation)-id traceparent idempotency-key (request-)?signature signature-input (repr-)?digest',
  'webhook-(id|timestamp) x-event-type mcp-(method|name) x-seamline-tapped',
);

/** The query parameters whose values are shown. */
export const HARMLESS_PARAMETER = anyOf(
  // OAuth's, by RFC 6749, 7636, 8707 and 9207.
  'response_(type|mode) client_id redirect_uri scope state nonce prompt resource iss error(_description|_uri)?',
  'code_challenge(_method)?',
  // A2A's over HTTP+JSON, and those of UCP's embedded binding.
  'a2a-(version|extensions) (context|task)_?id history_?length page_?(size|token) include_?artifacts status',
  'status_?timestamp_?after e(c|p|p_cart)_(version|delegate|color_scheme)',
  // A shop's.
  'q s query search sort order_?by page limit offset category tag id sku (item|product|variant)(_?id)? quantity qty',
  'lang language locale country currency v version format width height w h size colou?r utm_[a-z]+',
);
