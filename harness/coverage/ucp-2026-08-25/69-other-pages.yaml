page: Glossary, reference, handler template and handler examples
sections:
  No rules of their own:
    - must: The reference prints the schemas' descriptions again. Its rules have their rows under the pages that use those schemas. The glossary has none.
      times: 0
      unseen: It states no rule of its own, so its MUSTs are not counted.
    - must: The template and the three examples show what the author of a payment handler might require.
      times: 0
      unseen: Their MUSTs bind only a handler whose specification adopts them, so they are not counted.
