title: Add up the time when every backend was down
difficulty: medium
tags: [question]
user: dev
provenance: {written_by: model, blind_tries: [passed]}
canary: unixbench-canary-6f1d3c52-9b7e-4a08-8c41-d2e5a7b09f63
