import bz2
import gzip
import lzma
from functools import partial

from pytest_unixbench.kit import Dice, remember, write

dice = Dice()
compress = {
    "gz": partial(gzip.compress, mtime=0),
    "xz": partial(lzma.compress, preset=0),
    "bz2": bz2.compress,
}
names = [
    f"{word}.sql.{suffix}" for word, suffix in zip(dice.words(24), list(compress) * 8, strict=True)
]
cut_short, *flipped = damaged = names[: dice.randint(3, 5)]
for name in sorted(names):
    dump = "".join(
        f"INSERT INTO notes VALUES ({row}, '{dice.token()}');\n"
        for row in range(dice.randint(100, 400))
    )
    data = bytearray(compress[name.split(".")[-1]](dump.encode()))
    if name == cut_short:
        del data[-200:]
    elif name in flipped:
        data[len(data) // 2] ^= 0xFF
    write(f"dumps/{name}", bytes(data), mtime=1_717_000_000)
remember(damaged=damaged)
