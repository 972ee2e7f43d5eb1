from pytest_unixbench.kit import Dice, Repo, add_user, remember, sh, write

dice = Dice()
first, second, third = dice.words(3)
kept = ["app.py", f"docs/{first}.md", f"docs/{second}.csv", "tests/expected.log"]
ignored = [".env", f"{first}.log", f"build/{second}.js", f"data/{third} export.csv"]
rules = {".gitignore": ".env\n*.log\n!tests/expected.log\nbuild/\n", "data/.gitignore": "*.csv\n"}

repo = Repo("shop")
repo.commit("Import the project", {name: f"# {dice.text(1)}" for name in kept + ignored})
tip = repo.commit("Add ignore rules", rules)
write("shop/app.py", f"# TODO: {dice.text(1)}")
remember(tip=tip, ignored=ignored)
add_user("dev")
sh("chown -R dev: shop")
