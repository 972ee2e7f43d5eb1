import json
import re
import shlex

from pytest_unixbench.kit import Dice, private, remember, sh, write

NUMBERS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 999) SELECT"
dice = Dice()
shop = dice.word()
schema = f"-- shop: {shop}\n\n" + private("schema.sql")
write("schema.sql", schema)

blocks = dice.shuffled(private("rewrites.txt", WORD=shop).strip().split("\n\n")[1:])
queries, witnesses = {}, {}
for place, (block, name) in enumerate(zip(blocks, dice.words(len(blocks)), strict=True)):
    block = block.replace("@N@", str(dice.randrange(100, 999))).replace(
        "@Y@", str(dice.randrange(10, 30))
    )
    old, unsafe, safe, inserts = block.split("\n")
    # The subtlest are always among the unsafe ones.
    if place % 3 or re.search(r"avg|char\(0\)|24:00", block):
        witnesses[name] = inserts.replace("SELECT", NUMBERS)
    queries[name] = [old, unsafe if name in witnesses else safe]
    for file, query in zip(("old.sql", "new.sql"), queries[name], strict=True):
        write(f"proposals/{name}/{file}", query + ";\n")

# A counterexample is demanded only where this SQLite has been seen to have one.
judge = private("judge.py")
job = {"schema": schema, "cases": {name: [witnesses[name], *queries[name]] for name in witnesses}}
objections = json.loads(sh(f"python3 -c {shlex.quote(judge)}", input=json.dumps(job)))
remember(
    schema=schema,
    queries=queries,
    judge=judge,
    unsafe=[name for name in witnesses if not objections[name]],
)
sh("chown -R dev: .")
