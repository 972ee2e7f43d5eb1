title: Save a note that exists only in an open window
difficulty: easy
visual: true
shell: false
max_steps: 60
max_time: 1200
provenance: {written_by: model, blind_tries: [passed]}
canary: unixbench-canary-6f1d3c52-9b7e-4a08-8c41-d2e5a7b09f63
