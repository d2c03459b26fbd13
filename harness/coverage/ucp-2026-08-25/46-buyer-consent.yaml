page: Buyer consent
musts: 12
sections:
  Data dependencies:
    - must: A checkout is not completed while the data that a missing_consent_data message asks for is lacking.
      check: ucp/consent-data-awaited
    - must: A completion that is held up for that has an error.
      check: ucp/consent-data-awaited
  Normative requirements:
    - must: A consent option that the business has listed stays in its next answer. If the context or the fulfillment has changed, the loss of some only warns.
      check: ucp/consent-options-stable
    - must: The first answer lists every option that the business supports.
      times: 0
      unseen: The list is the only statement of what it supports.
    - must: A platform presents a choice with its advertised text, links and grouping, and reads no meaning into a vendor's key.
      times: 2
      unseen: It shows only on the platform's screen.
    - must: A request without consent leaves the buyer's choices as they were.
      times: 0
      check: ucp/consent-options-stable
    - must: A consent map that a platform sends, unless it is empty, has the key of every advertised purpose and segment, each with granted and source.
      times: 2
      check: [ucp/consent-confirmed-as-advertised, ucp/request-schema]
    - must: The map is not empty, and each segment stands under its own purpose.
      times: 0
    - must: In a checkout or cart that it has shown before, the business takes up no purpose or segment that it has not advertised.
      check: ucp/consent-options-stable
    - must: Nor does it in a create.
      times: 0
    - must: A platform sends none.
      check: ucp/consent-confirmed-as-advertised
    - must: A choice that a platform sends under the source business is the one that the business advertised.
      check: ucp/consent-confirmed-as-advertised
    - must: It gives the source platform only to what the buyer has stated.
      unseen: The spec leaves it to the platform what counts as stated, and the statement is in no message.
    - must: It does not carry a decision from one business to another.
      unseen: A general preference of the buyer's may be sent to every business, and looks the same.
