page: Fulfillment
sections:
  Schema:
    - must: Methods, groups, destinations and options have their required members.
      check: ucp/response-schema
  Business Responsibilities:
    - must: An option's title sets it apart from its siblings.
      check: ucp/option-titles-distinct
    - must: A title without a description is enough to choose by.
      unseen: It takes a reader's judgement.
    - must: A description does not repeat the title or the price.
      check: ucp/option-description-adds
    - must: The description of an available method is a sentence that stands alone.
      unseen: It takes a reader's judgement.
  Business Response Behavior:
    - must: A method has one group, unless the platform supports several.
      check: ucp/one-group-per-method
  Adding New Methods:
    - must: An extension that adds a method adds its schema and settings.
      unseen: It binds the author of an extension, not a running party.
