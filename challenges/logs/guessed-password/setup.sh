#!/bin/bash
python3 "$(dirname "$0")/private/incident.py"
