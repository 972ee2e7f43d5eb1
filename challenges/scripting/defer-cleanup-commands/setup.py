from pytest_unixbench.kit import Dice, write

first, second = Dice().words(2)
write(
    "example.sh",
    f"""
    #!/bin/bash
    source /workspace/defer.bash
    set -euo pipefail

    pack() {{
        local scratch
        scratch=$(mktemp -d)
        defer rm -r "$scratch"
        echo "$1" > "$scratch/name"
        tar -cf - -C "$scratch" name
    }}

    mkdir /tmp/{first}.lock
    defer rmdir /tmp/{first}.lock
    trap 'echo "finished with status $?"' EXIT
    pack {first} > /dev/null
    pack {second} | wc -c
    """,
    mode=0o755,
    owner="dev",
)
