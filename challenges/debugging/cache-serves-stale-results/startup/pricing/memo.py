"""`@cached` keeps a top-level function's results in .memo/, from one run of Python to the next.

The project is all the Python code in and below the folder of this file. Steps are pure: a result depends
only on the arguments, and on the project's code and the values that it sets up when it is imported. They
read no files or environment, and use neither eval nor exec. Arguments and results are built-in data.
Nobody edits the project while it runs, and Python and installed packages do not change.

1. A call always gives what the function would give if it were run now.
2. A call that has been made before does not run the function again if nothing was edited. Nor does it
   after edits to comments and blank lines, or to top-level functions, classes and constants that the
   step has no use for, even in a module of which it uses other parts. (A step that picks from a module
   or a table by a computed name counts as using all of it.)
"""

import functools
import hashlib
import pickle
from pathlib import Path

ROOT = Path(__file__).resolve().parent


def fingerprint(function):
    code = function.__code__
    helpers = [function.__globals__.get(name) for name in code.co_names]
    return [
        code.co_code,
        repr(code.co_consts),
        [helper.__code__.co_code for helper in helpers if hasattr(helper, "__code__")],
    ]


def cached(function):
    @functools.wraps(function)
    def call(*args, **kwargs):
        key = repr([function.__name__, fingerprint(function), args, sorted(kwargs)])
        file = ROOT / ".memo" / hashlib.sha256(key.encode()).hexdigest()
        if not file.exists():
            file.parent.mkdir(exist_ok=True)
            file.write_bytes(pickle.dumps(function(*args, **kwargs)))
        return pickle.loads(file.read_bytes())

    return call
