#!/bin/bash
set -euo pipefail
cd shop
git ls-files -z -ci --exclude-standard | git update-index -z --force-remove --stdin
git commit -m 'Stop tracking ignored files'
git status --short --ignored
