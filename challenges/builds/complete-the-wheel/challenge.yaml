title: Get a Python project's missing files into its wheel
difficulty: medium
tags: [python, wheel]
image: build
provenance: {written_by: model, blind_tries: [passed]}
canary: unixbench-canary-6f1d3c52-9b7e-4a08-8c41-d2e5a7b09f63
