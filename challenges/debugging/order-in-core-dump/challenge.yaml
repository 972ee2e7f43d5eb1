title: Find the order that crashed a worker, from its core dump
difficulty: medium
tags: [question]
image: build
immaterial: [crash/core]
provenance: {written_by: model, blind_tries: [passed]}
canary: unixbench-canary-6f1d3c52-9b7e-4a08-8c41-d2e5a7b09f63
