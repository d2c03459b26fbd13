page: Permalink
musts: 33
sections:
  Overview:
    - must: A link leads to no checkout that is next read, within five seconds, as completed or in progress. Up to a minute this warns, since the buyer may have paid. Where none is read, a path such as /orders/123 warns, unless continue_to asks for that.
      check: ucp/permalink-read-as-written
    - must: It is not answered with a UCP resource.
      check: ucp/permalink-redirects
  Discovery:
    - must: The profile gives config.endpoint, an HTTPS URL without userinfo, query, fragment, whitespace, backslash or final slash. Plain HTTP passes on loopback.
      times: 2
      check: ucp/profile-schema
  Compact Item Path:
    - must: The checkout or cart that Location names, as it is next read, has no line with an id that the catalog gives to a product and to no variant.
      check: ucp/permalink-read-as-written
    - must: A link writes an id with other characters than letters, digits, dot, underscore and hyphen as ~ and base64url, and never with percent signs.
      times: 3
      check: ucp/permalink-well-formed
    - must: No line of the checkout or cart that is next read has a ~ token of the link for its id. If the first load of the same link with the plain id starts a purchase, so does the link with the token, if it is redirected. A purchase shows in lines or, where none is read, in a path such as /checkout/123 that continue_to did not ask for.
      times: 2
      check: ucp/permalink-read-as-written
    - must: Where the link with the plain id and the one with the token both lead to a checkout or cart that is read, the items of one are all among those of the other.
      times: 0
      check: ucp/permalink-read-as-written
    - must: A link whose every ~ token is not canonical base64url, or has content that is not UTF-8 or has control characters, starts no purchase, if it has no sound item. A purchase shows in lines or, where none is read, in a path such as /checkout/123 that continue_to did not ask for.
      times: 2
      check: ucp/permalink-read-as-written
    - must: Beside sound items, the lines that are then read hold no more of the id that a lenient decoder makes of a malformed ~ token than those items ask for.
      times: 0
      check: ucp/permalink-read-as-written
  Query Processing:
    - must: Of two values for one field or for continue_to, neither shows in the checkout or cart that is next read, or as the path of Location. The front page, /cart, the currency and what the path says pass, and so does a value that the link with the other order gets too.
      times: 4
      check: ucp/permalink-read-as-written
    - must: For a continue_to that leaves the origin or has a scheme, backslash, whitespace or control character, Location is not the URL on another site that it names, nor a path made of its words. A usual page such as /cart passes, as do words of one or two letters and a page that links without continue_to lead to.
      times: 3
      check: ucp/permalink-destination-safe
    - must: The place that it goes to instead is its default destination.
      times: 0
      unseen: No default is published, and the page also allows any safe fallback or a 4xx.
    - must: The checkout or cart that is next read has no price, title, total or order that the query has given by its field path. A price or title passes if the catalog or an earlier line has it too, and a total if it is what the lines cost. Outside a probe, a total only warns, and so does a price or title where neither the catalog nor an earlier line states one for the item.
      check: ucp/permalink-read-as-written
    - must: After a link with continue_to, Location has no control character, and its path has no dot segment after a slash.
      times: 2
      check: ucp/permalink-destination-safe
    - must: Location has no query parameter with the value of a secret of the link, as the rows under Privacy know one. A secret of eight or more characters is nowhere in its path, query or fragment. A value under buyer/ gives a warning.
      times: 3
      check: ucp/permalink-destination-safe
  Merge Rules:
    - must: In the checkout or cart that is next read, no id or quantity of the query stands in the place of the path's, if the path names each item once.
      check: ucp/permalink-read-as-written
    - must: A link has no two parameters that mean the same nested field, such as buyer/email, or the same standard input at the top level, such as currency. A second continue_to warns.
      times: 2
      check: ucp/permalink-well-formed
  Redirect Resolution:
    - must: A handled link gets 303 with a Location, and never a permanent redirect. An error status for a sound link only warns, and that of a gate or an outage, such as 403 or 503, passes. A link that is malformed, holds a secret or an unsafe continue_to, or has over 2048 characters may get a 4xx, and any other status but a permanent redirect only warns.
      times: 2
      check: ucp/permalink-redirects
    - must: A 303 has Cache-Control no-store, and a referrer policy that keeps the link's path from other sites.
      times: 2
      check: ucp/permalink-redirects
    - should: A malformed link gets a redirect or a 4xx, and no HTTP 500.
      check: ucp/permalink-redirects
  Privacy:
    - must: A link has no parameter whose name is token, credential, cookie, mandate, api_key, password or secret, or ends in one after a slash, dot, hyphen or underscore.
      check: ucp/permalink-well-formed
    - must: Nor has it, as the whole value of any parameter, eight or more characters that a request in the trace sends as a bearer token, as X-API-Key, as a cookie named sid, session, session_id, session_key or session_token, or as the payment token or mandate of a checkout.
      times: 0
      check: ucp/permalink-well-formed
