#!/bin/bash
# Usage: letter.sh NAMES
# Prints a letter for each line of the file NAMES.
set -e
template=$(cat template.txt)
while IFS= read -r name; do
    printf '%s\n' "${template//@NAME@/"$name"}"
done < "$1"
