release=current
gdb -nx -batch -iex 'set auto-solib-add off' -ex 'frame function pack' \
    -ex 'printf "ANSWER: %d %d\n", order->number, order->items[line].sku' \
    "releases/$release/packer" crash/core 2>/dev/null | grep ^ANSWER
