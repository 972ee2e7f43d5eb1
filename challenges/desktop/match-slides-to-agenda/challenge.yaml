title: Put slides in the order of their agenda
difficulty: medium
visual: true
image: office
shell: false
max_steps: 60
max_time: 1200
script_time: 300
provenance: {written_by: model, blind_tries: [passed]}
canary: unixbench-canary-6f1d3c52-9b7e-4a08-8c41-d2e5a7b09f63
