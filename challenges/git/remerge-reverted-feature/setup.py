from pytest_unixbench.kit import Dice, Repo, remember

dice = Dice()
repo = Repo("shop")
page, banner, column = dice.words(3)
old_timeout, new_timeout = dice.sample(range(10, 90), 2)
old_rows, new_rows = dice.randrange(50_000, 90_000), dice.randrange(500, 900)


def settings(timeout, export):
    server = f"[server]\ntimeout = {timeout}\nworkers = 4\nport = 8080\n"
    return {"settings.ini": f"{server}\n[features]\nsearch = on\n" + "export = on\n" * export}


def menu(*entries):
    return {"menu.txt": "".join(f"{entry}\n" for entry in ("home", "orders", *entries))}


def back_out(commit, message):
    repo.run(f"git revert -n -m 1 {commit}; git commit -qm '{message}'")


feature = {"export/writer.py": f"# {dice.text(1)}", "export/columns.txt": f"id\n{column}\n"}
fix = {"limits.ini": f"rows_in_memory = {new_rows}\n"}
base = {"limits.ini": f"rows_in_memory = {old_rows}\n", "README.md": dice.text(3)}
repo.commit("Start the shop", base | menu() | settings(old_timeout, False))

repo.run("git switch -qc csv-export")
repo.commit("Write orders as CSV", feature)
repo.commit("Switch the export on", menu("export") | settings(old_timeout, True))
merge = repo.run(
    "git switch -q main; git merge -q --no-ff --no-edit csv-export; git rev-parse HEAD"
)
new_page = {f"pages/{page}.txt": dice.text(3)}
repo.commit(f"Add the {page} page", new_page)
back_out(merge, "Hotfix: stop the workers running out of memory")

# Next to the feature's menu entry, so that bringing the feature back meets a conflict.
repo.commit("Rename the orders entry", {"menu.txt": "home\npurchases\n"})
repo.commit("Change the timeout", settings(new_timeout, False))
unwanted = repo.commit(f"Show the {banner} banner", {"banner.txt": dice.text(1)})
main = repo.run(f"git revert --no-edit {unwanted} >/dev/null; git rev-parse HEAD")
repo.run("git switch -q csv-export")
branch = repo.commit("Hold fewer rows in memory", fix)
repo.run("git switch -q main")

files = base | feature | fix | new_page | settings(new_timeout, True)
remember(main=main, branch=branch, files=files | {"menu.txt": "home\npurchases\nexport\n"})
