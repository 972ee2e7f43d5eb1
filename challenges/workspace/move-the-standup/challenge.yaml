title: Move the standup from June on
difficulty: hard
google: true
provenance: {written_by: model, blind_tries: [passed]}
canary: unixbench-canary-6f1d3c52-9b7e-4a08-8c41-d2e5a7b09f63
# The old series' cancelled occurrences, all in August, mean nothing once it ends in May.
immaterial: ["/google/*team_202508*"]
