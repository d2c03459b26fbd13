page: Permalink
musts: 33
sections:
  Overview:
    - must: A permalink places no order. It leads to no path such as /orders/123, and to no checkout that is then read as paid.
      check: ucp/permalink-read-as-written
    - must: It is not answered with a UCP resource.
      check: ucp/permalink-redirects
  Discovery:
    - must: The profile gives config.endpoint, an HTTPS URL without userinfo, query, fragment, whitespace, backslash or final slash. Plain HTTP passes on loopback.
      times: 2
      check: ucp/profile-schema
  Compact Item Path:
    - must: A checkout or cart that comes of a link names a variant, and not a product that the catalog shows to have variants of other ids.
      check: ucp/permalink-read-as-written
    - must: A link writes an id with other characters than letters, digits, dot, underscore and hyphen as ~ and base64url, and never with percent signs.
      times: 3
      check: ucp/permalink-well-formed
    - must: The business decodes a ~ token. It starts a purchase if the plain id does, and the token is not taken for the id of a line.
      times: 2
      check: ucp/permalink-read-as-written
    - must: Both forms of an id lead to the same item.
      times: 0
    - must: It starts no purchase from a link whose every token is not canonical base64url, or has content that is not UTF-8 or has control characters.
      times: 2
      check: ucp/permalink-read-as-written
    - must: It rejects such a token also beside sound ones.
      times: 0
  Query Processing:
    - must: Of two parameters that mean the same field, or two values of continue_to, the business does not take one by its position.
      times: 4
      check: ucp/permalink-read-as-written
    - must: It follows no continue_to that leaves its origin or has a scheme, backslash, whitespace or control character.
      times: 4
      check: ucp/permalink-destination-safe
    - must: It goes to its default destination instead.
      times: 0
    - must: After a link with continue_to, Location has no control character and no dot segment.
      times: 2
      check: ucp/permalink-destination-safe
    - must: Location repeats no value of eight or more characters from a parameter whose name is token, api_key, secret or credential, or ends in one after a separator. A value under buyer/ gives a warning.
      times: 3
      check: ucp/permalink-destination-safe
  Merge Rules:
    - must: The query does not override an id or a quantity of the path, in the checkout or cart that is then read.
      check: ucp/permalink-read-as-written
    - must: A link has no two parameters that mean continue_to or the same nested field, such as buyer/email.
      times: 2
      check: ucp/permalink-well-formed
    - must: Nor has it two for the same field at the top level.
      times: 0
  Redirect Resolution:
    - must: A handled link gets 303 with a Location, and never a permanent redirect. An error status for a sound link only warns.
      times: 2
      check: ucp/permalink-redirects
    - must: The redirect has Cache-Control no-store, and a referrer policy that keeps the link's path from other sites.
      times: 2
      check: ucp/permalink-redirects
    - should: A malformed link gets a redirect or a 4xx, and no server error.
      check: ucp/permalink-redirects
  Privacy:
    - must: A link has no parameter that is named as a credential, token, cookie, mandate, API key or secret.
      check: ucp/permalink-well-formed
    - must: It holds no such value under another name.
      times: 0
