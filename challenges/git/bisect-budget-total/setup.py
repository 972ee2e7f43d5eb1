from pytest_unixbench.kit import Dice, Repo, private, remember, write

dice = Dice()
teams = dice.words(6)
items = ("hardware", "licences", "training", "travel")
budget = {team: {item: dice.randrange(20_000, 90_000) for item in items} for team in teams}
people = dice.people(4)


def sheet(team):
    rows = "".join(f"{item} {amount}\n" for item, amount in budget[team].items())
    return {f"teams/{team}.txt": "# item amount\n" + rows}


def install_script(folder):
    write("budget/total.sh", private("total.sh.in", FOLDER=folder), mode=0o755)


repo = Repo("budget")
install_script("teams")
repo.commit("Add the budget", {name: text for team in teams for name, text in sheet(team).items()})
repo.run("git tag approved")

slip, culprit = dice.randint(3, 7), dice.randint(27, 37)
slip_size = dice.randrange(10, 90)
errors = {slip: slip_size, slip + 4: -slip_size, culprit: dice.choice([-900, -180, 270, 630])}
# The script is broken in the middle of the history, where a bisection looks first.
script_folders = {dice.randint(15, 18): "team", dice.randint(22, 24): "teams"}
for number in range(1, 41):
    giver, taker = dice.sample(teams, 2)
    amount = dice.randrange(1_000, 3_000)
    budget[giver][dice.choice(items)] -= amount
    budget[taker][dice.choice(items)] += amount + errors.get(number, 0)
    if number in script_folders:
        install_script(script_folders[number])
    message = f"Move money from {giver} to {taker}"
    commit = repo.commit(message, sheet(giver) | sheet(taker), dice.choice(people))
    if number == culprit:
        remember(culprit=commit)
