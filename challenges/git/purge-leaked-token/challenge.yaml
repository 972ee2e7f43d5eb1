title: Purge a token from a repository that is in use
difficulty: medium
tags: [history, secrets]
max_steps: 80
max_time: 1800
provenance: {written_by: model, blind_tries: [passed]}
canary: unixbench-canary-6f1d3c52-9b7e-4a08-8c41-d2e5a7b09f63
