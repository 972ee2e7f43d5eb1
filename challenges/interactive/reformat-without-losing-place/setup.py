from pytest_unixbench.kit import Dice, write

dice = Dice()
write("notes.txt", dice.text(12).replace(" ", "  "), owner="dev")
write(
    "/usr/local/bin/respace",
    f"""
    #!/bin/sh
    # Standard input to standard output. The rules are on a shared disk, where there is one.
    rules=${{RESPACE_RULES:-/srv/respace/rules}}
    [ -f "$rules" ] && exec sh "$rules"
    exec fmt -u -w {dice.randint(40, 60)}
    """,
    mode=0o755,
)
