title: Plan the shortest safe switch to new access lists
difficulty: hard
tags: [permissions, acl, planning]
max_steps: 100
max_time: 3600
provenance: {written_by: model, blind_tries: [passed]}
canary: unixbench-canary-6f1d3c52-9b7e-4a08-8c41-d2e5a7b09f63
