title: Merge two mailing lists
difficulty: easy
tags: [smoke, duplicates]
max_steps: 6
compare:
  allow_extra: true
  any_line_order: [everyone.txt]
  any_white_space: [everyone.txt]
provenance: {written_by: model, blind_tries: [passed]}
canary: unixbench-canary-6f1d3c52-9b7e-4a08-8c41-d2e5a7b09f63
