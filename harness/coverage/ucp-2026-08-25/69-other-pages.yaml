page: Handler template and the three handler examples
musts: 32
withoutRow:
  They show what a handler's author might require, and bind no party until a handler adopts them: 32
sections:
  Glossary and reference:
    - must: These two pages state no rule of their own. The reference prints the schemas' descriptions again, and its MUSTs are not counted.
      times: 0
      unseen: A schema's rules have their rows under the pages that use it.
