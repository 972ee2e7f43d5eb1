from pytest_unixbench.kit import Dice, write

dice = Dice()
short = dice.logins(5)
long = [f"{word}-{dice.token(dice.randint(4, 30))}" for word in dice.words(100)]
for path, names, count in (("small.txt", short, 12), ("large.txt", long, 600)):
    write(path, "".join(f"{dice.choice(names)} {dice.randint(1, 10**9)}\n" for _ in range(count)))
