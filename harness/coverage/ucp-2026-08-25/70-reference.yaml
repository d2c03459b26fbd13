page: Reference
musts: 109
withoutRow:
  Counted in the draft of three days before the release. Descriptions from the schemas, which repeat a rule that has a row on the page that uses them: 108
sections:
  Description:
    - must: A platform strips scripts, event handlers and untrusted elements from a description's HTML before it shows it.
      unseen: It shows only on the platform's screen.
