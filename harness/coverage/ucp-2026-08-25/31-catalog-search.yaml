page: Catalog search
musts: 10
withoutRow:
  Generated field tables that repeat a rule which has a row here, on the checkout page or in the overview: 5
sections:
  Search Inputs:
    - must: A search has a query, a filter or an extension's input. Any member of filters counts, also an empty one, and so does an unknown member that is not empty.
      check: [ucp/search-has-input, ucp/request-schema]
    - must: The business looks for such an input. To serve a search without one only warns, since refusing it is a SHOULD.
      check: [ucp/empty-search-refused, ucp/invalid-request-refused]
  Pagination:
    - must: Without a limit, the business applies a default page size.
      unseen: The size is the business's choice and is not published, so a page of any length may be it.
    - must: A platform does not count on a full page.
      unseen: Nothing obliges it to fetch the next page, so stopping shows nothing.
    - must: A page with has_next_page has a string as its cursor.
      check: ucp/response-schema
