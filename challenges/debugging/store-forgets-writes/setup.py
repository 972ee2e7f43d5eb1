from pytest_unixbench.kit import Dice, private, remember, sh, write

dice = Dice()
log, order = f"{dice.word()}.log", dice.choice("<>")
write("store.py", private("store.py", LOG=log, ORDER=order))
sh("chown -R dev: .")
remember(log=log, order=order)
