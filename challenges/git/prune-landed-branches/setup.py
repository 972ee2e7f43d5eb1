from pytest_unixbench.kit import Dice, Repo, add_user, remember, sh

dice = Dice()
repo = Repo("shop")
repo.commit("Start the shop", {"README.md": dice.text(3)})
repo.run(f"git branch release/{dice.randint(1, 9)}.0")

landed_ways = ["merged", "rebased", "squashed", "squashed, then edited on main"]
open_ways = ["untouched", "half picked", "squashed, then continued", "same title only"]
ways = dice.shuffled([*landed_ways, *open_ways, dice.choice(landed_ways + open_ways)])
landed = []
for way, topic in zip(ways, dice.words(len(ways)), strict=True):
    branch = f"{dice.choice(['feature', 'topic', 'wip'])}/{topic}"
    page, notes, title = f"pages/{topic}.txt", f"docs/{topic}.md", f"Add the {topic} page"
    repo.run(f"git switch -qc {branch}")
    first = repo.commit(title, {page: dice.text(3)})
    second = repo.commit(f"Describe the {topic} page", {notes: dice.text(2)})
    repo.run("git switch -q main")
    repo.commit("Update the README", {"README.md": dice.text(3)})

    if way == "merged":
        repo.run(f"git merge -q --no-ff -m 'Merge a reviewed change' {branch}")
    elif way == "rebased":
        repo.run(f"git cherry-pick {first} {second}")
    elif way == "half picked":
        repo.run(f"git cherry-pick {second}")
    elif way == "same title only":
        repo.commit(title, {page: dice.text(3)})
    elif way.startswith("squashed"):
        repo.run(
            f"git merge -q --squash {branch}; git commit -qm 'New page (#{dice.randint(100, 999)})'"
        )

    if way.endswith("edited on main"):
        repo.commit(f"Rewrite the {topic} page", {page: dice.text(3)})
    elif way.endswith("continued"):
        repo.run(f"git switch -q {branch}")
        repo.commit(f"Rewrite the {topic} page", {page: dice.text(3)})
        repo.run("git switch -q main")
    if way in landed_ways:
        landed.append(branch)

tips = repo.run("git branch --format='%(refname:short) %(objectname)'").splitlines()
remember(landed=landed, tips=dict(line.split() for line in tips))
add_user("dev")
sh("chown -R dev: shop")
