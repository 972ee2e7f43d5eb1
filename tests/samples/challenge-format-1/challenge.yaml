title: Every key of format 1
description: A stored sample. It must open unchanged in every later release.
category: samples
difficulty: easy
tags: [sample]
max_steps: 5
max_time: 60
script_time: 30
image: base
user: ann
network: false
memory_mb: 256
disk_mb: 64
processes: 64
cpus: 1
compare:
  ignore: [seed]
  allow_extra: ["*.tmp"]
  any_line_order: [out.txt]
  any_white_space: [out.txt]
  json_by_value: true
  modes: {out.txt: "644"}
may_change: [/usr/bin/tac]
immaterial: ["*.tmp"]
provenance: {written_by: model}
canary: a sample
