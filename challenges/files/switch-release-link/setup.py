from pytest_unixbench.kit import Dice, remember, sh, write

dice = Dice()
major = dice.randint(1, 6)
minors = [7, 8, 9, 10, dice.randint(11, 19)]
versions = [f"{major}.{minor}.{dice.randint(0, 12)}" for minor in minors]
for version in versions:
    write(f"releases/{version}/app.js", f"// build {dice.token(8)}\n")
sh(f"ln -s releases/{versions[1]} current")
remember(highest=versions[-1])
