"""Something to try the tool on: a terminal with one job in front and one behind."""

from pytest_unixbench.kit import Dice, serve

front, back = Dice().sample(range(500_000, 900_000), 2)
shell = ["sh", "-mc", f"sleep {back} & sleep {front}; true"]
window = f"import os, pty, signal; pty.fork()[0] or os.execvp('sh', {shell}); signal.pause()"
serve(f'exec python3 -c "{window}"', user="ops", cwd="/")
