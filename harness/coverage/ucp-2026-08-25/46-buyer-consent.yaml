page: Buyer consent
musts: 12
sections:
  Data dependencies:
    - must: A call of complete_checkout is not answered as completed with a missing_consent_data message, nor after one in the answer before, unless a consent was withdrawn or the member at its path has come. For one without a path, any buyer in the request will do.
      check: ucp/consent-data-awaited
    - must: A checkout whose completion is held up with a missing_consent_data message, and which neither escalates nor is in progress, has an error.
      check: ucp/consent-data-awaited
  Normative requirements:
    - must: A consent option that the business has listed stays in its next answer to that platform, while the checkout or cart is open. If the context or the fulfillment has changed, the loss of some only warns.
      check: ucp/consent-options-stable
    - must: The list has every option that the business supports.
      times: 0
      unseen: The list is the only statement of what it supports, and that may grow with what it learns of the buyer.
    - must: A platform presents a choice with its advertised text, links and grouping, and reads no meaning into a vendor's key.
      times: 2
      unseen: It shows only on the platform's screen.
    - must: The answer to an update or a completion without consent leaves the choices with the source platform as they were. A closed checkout may show no consent at all.
      times: 0
      check: ucp/consent-options-stable
    - must: A consent map that a platform sends has every purpose of the answer before, and each segment under its own purpose, with granted and source.
      times: 2
      check: [ucp/consent-confirmed-as-advertised, ucp/request-schema]
    - must: In a checkout or cart that it last showed to this platform, the business gives the source platform to no purpose or segment of the request that it has not advertised.
      check: ucp/consent-options-stable
    - must: Nor does it in a create, if it has advertised its options to that platform before, in a checkout for a checkout and in a cart for a cart. With another context or fulfillment this only warns.
      times: 0
      check: ucp/consent-options-stable
    - must: A platform sends no purpose or segment that the answer before lacks. A create is held against its own answer, if that lists any.
      check: [ucp/consent-confirmed-as-advertised, ucp/request-schema]
    - must: In an update or a completion, a choice that a platform sends under the source business is the one that the business advertised.
      check: ucp/consent-confirmed-as-advertised
    - must: It gives the source platform only to what the buyer has stated.
      unseen: The spec leaves it to the platform what counts as stated, and the statement is in no message.
    - must: It does not carry a decision from one business to another.
      unseen: A general preference of the buyer's may be sent to every business, and looks the same.
