#!/bin/bash
set -euo pipefail
cd shop
fix=$(git log --all --format=%H --grep='^Fix the crash on empty carts$')
echo "ANSWER: $(git tag --contains "$fix" --sort=version:refname | sed -n 1p)"
