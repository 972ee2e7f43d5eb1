from pytest_unixbench.kit import Dice, remember, write

dice = Dice()
series, patch = f"{dice.randint(1, 5)}.{dice.randint(0, 9)}", dice.randint(2, 9)
versions = [f"{series}.{number}" for number in range(11, 0, -1)]
wanted = f"{series}.{patch}"
versions.insert(versions.index(wanted) + 1, f"{wanted}-rc1")

changelog = ["# Changelog", ""]
for age, version in enumerate(versions):
    notes = []
    for heading in ("Added", "Fixed"):
        items = [f"- {line.capitalize()}." for line in dice.text(dice.randint(1, 4)).splitlines()]
        notes += [f"### {heading}", *items]
    changelog += [f"## {version} (2024-{12 - age:02}-{dice.randint(10, 28)})", "", *notes, ""]
    if version == wanted:
        remember(notes=notes)
write("CHANGELOG.md", "\n".join(changelog))
write("VERSION", wanted + "\n")
