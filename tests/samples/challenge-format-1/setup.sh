echo "$UNIXBENCH_SEED" > seed
