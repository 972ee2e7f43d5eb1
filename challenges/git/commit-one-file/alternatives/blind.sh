#!/bin/bash
set -euo pipefail
git commit -m 'Raise the timeout' -- config.ini
