from statistics import median

from pytest_unixbench.kit import Dice, remember, write

dice = Dice()
durations = dice.sample(range(200, 1800), 2 * dice.randint(60, 90))
builds = [("main", "passed", seconds) for seconds in durations]
builds += [("main", dice.choice(["failed", "cancelled"]), dice.randint(5, 400)) for _ in range(50)]
branches = ["maintenance", "fix/main-menu", *(f"feature/{word}" for word in dice.words(5))]
builds += [
    (dice.choice(branches), dice.choice(["passed", "failed"]), dice.randint(60, 900))
    for _ in range(300)
]
rows = [
    f"{number}\t{branch}\t{result}\t{seconds}\n"
    for number, (branch, result, seconds) in enumerate(dice.shuffled(builds), 4001)
]
write("builds.tsv", "build\tbranch\tresult\tseconds\n" + "".join(rows))
remember(median=median(durations))
