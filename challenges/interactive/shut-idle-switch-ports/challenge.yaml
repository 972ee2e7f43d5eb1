title: Shut idle ports in a switch's full-screen console
difficulty: medium
tags: [curses, tmux]
image: toolbox
user: dev
immaterial: [/usr/local/bin/switch-console]
provenance: {written_by: model, blind_tries: [passed]}
canary: unixbench-canary-6f1d3c52-9b7e-4a08-8c41-d2e5a7b09f63
