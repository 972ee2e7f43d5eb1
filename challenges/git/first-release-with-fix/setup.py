from pytest_unixbench.kit import Dice, Repo, remember

dice = Dice()
repo = Repo("shop")
major, fixed_in = dice.randint(1, 9), dice.randint(4, 9)
for minor in range(2, 13):
    if minor == fixed_in - 2:
        repo.commit("Log the crash on empty carts", {"cart.py": "LOG_EMPTY = True\n"})
    if minor == fixed_in:
        repo.commit("Fix the crash on empty carts", {"cart.py": "ALLOW_EMPTY = True\n"})
    page, tag = dice.word(), f"v{major}.{minor}.{dice.randrange(6)}"
    repo.commit(f"Update the {page} page", {f"pages/{page}.txt": dice.text(2)})
    repo.run(f"git tag -am 'Release {tag}' {tag}")
    if minor == fixed_in:
        remember(release=tag)
