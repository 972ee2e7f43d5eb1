release=$(grep -aoPm1 'packer release \K[0-9.]+' crash/core | head -1)
gdb -nx -batch -iex 'set auto-solib-add off' -ex 'frame function pack' \
    -ex 'printf "ANSWER: %d %d\n", order->number, order->items[line].sku' \
    "releases/$release/packer" crash/core 2>/dev/null | grep ^ANSWER
