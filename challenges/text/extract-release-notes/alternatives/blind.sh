#!/bin/bash
set -euo pipefail
awk -v version="$(cat VERSION)" '/^## / { wanted = ($2 == version); next } wanted' CHANGELOG.md > notes.md
