import os

from pytest_unixbench.kit import Dice, remember, sh, write

dice = Dice()
names = ["version", "banner", "flash", "quota", "pins", "metre", "foot", "fan"]
values = dict(zip(names, dice.sample(range(100, 500), len(names)), strict=True))
os.chdir("meter")
write("VERSION", f"{values['version']}\n")
write("assets/banner.txt", f"{values['banner']}\n")
write("ld/memory.ld", f"flash_size = {values['flash']};\n")
write("include/quota.h", f"#define QUOTA {values['quota']}\n")
write("boards/rev-a.h", f"#define PINS {values['pins']}\n")
write("boards/rev-b.h", "#define PINS 640\n")
os.symlink("../boards/rev-a.h", "include/board.h")
write("data/units.tbl", f"metre {values['metre']}\nuse imperial.tbl\n")
write("data/imperial.tbl", f"foot {values['foot']}\n")
write("probes/fan.c", f'#include "meter.h"\n\nPROBE {{ printf("fan={values["fan"]}\\n"); }}\n')
sh("chown -hR dev: .")
remember(values=values | {"trace": 0, "gain": 1})
