"""Runs every project once, each in a process of its own, and prints what each of them printed."""

# Loaded once here, so that the processes start quickly.
# fmt: off
import ast, dataclasses, decimal, dis, hashlib, inspect, json, logging, pathlib, pickle, statistics, tempfile, typing  # noqa: E401, F401, I001
# fmt: on
import os
import runpy
import shutil
import sys
import traceback

sys.dont_write_bytecode = True
here = pathlib.Path.cwd()
sys.path.pop(0)
for number, files in enumerate(json.load(sys.stdin)):
    folder = here.with_name(here.name + "-projects") / str(number)
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    shutil.copy2("memo.py", folder)
    if not os.fork():
        os.chdir(folder)
        sys.path.insert(0, str(folder))
        sys.argv = [str(folder / "main.py")]
        try:
            runpy.run_path(sys.argv[0], run_name="__main__")
        except BaseException:
            print("RAISED", traceback.format_exc().splitlines()[-1])
        print("\f", end="", flush=True)
        os._exit(0)
    os.wait()
