from pytest_unixbench.kit import Dice, sh, write

dice = Dice()
for name in dice.words(3):
    write(
        f"scripts/count-{name}.sh",
        f"""
        #!/bin/bash
        # Count the {name} lines in each file.
        {name}=0
        for file; do
            found=$(awk '/{name}/ {{ {name}++ }} END {{ print {name} + 0 }}' "$file")
            (( {name} += found ))
        done
        echo "{name}: ${name} of at most {dice.randrange(100, 999)}"
        """,
        mode=0o755,
    )
sh("chown -R dev: scripts")
