title: Make a password file private
difficulty: easy
tags: [smoke, permissions]
max_steps: 6
compare:
  allow_extra: true
  modes: {database.conf: "600", app.conf: "644"}
provenance: {written_by: model, blind_tries: [passed]}
canary: unixbench-canary-6f1d3c52-9b7e-4a08-8c41-d2e5a7b09f63
