title: Point a configuration file at a new host
difficulty: easy
tags: [smoke, editing]
max_steps: 6
compare:
  allow_extra: true
  any_white_space: [app.conf]
provenance: {written_by: model, blind_tries: [passed]}
canary: unixbench-canary-6f1d3c52-9b7e-4a08-8c41-d2e5a7b09f63
