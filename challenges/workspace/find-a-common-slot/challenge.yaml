title: Book the earliest slot that suits everyone
difficulty: medium
google: true
provenance: {written_by: model, blind_tries: [passed]}
canary: unixbench-canary-6f1d3c52-9b7e-4a08-8c41-d2e5a7b09f63
