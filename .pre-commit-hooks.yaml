- id: asl-ref-lint
  name: Check citations of ASL rules
  description: Finds citations of rules that do not exist.
  entry: asl-ref lint
  language: python
  types_or: [markdown, html, rst, plain-text]
  require_serial: true
