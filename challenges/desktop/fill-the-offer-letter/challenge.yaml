title: Fill in a letter from a mail thread, and keep the template
difficulty: medium
visual: true
image: office
shell: false
tags: [several-programs]
max_steps: 60
max_time: 1200
provenance: {written_by: model, blind_tries: [passed]}
canary: unixbench-canary-6f1d3c52-9b7e-4a08-8c41-d2e5a7b09f63
