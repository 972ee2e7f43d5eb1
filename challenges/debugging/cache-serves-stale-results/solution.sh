sed -i '/^import functools/,$d' pricing/memo.py
cat >> pricing/memo.py <<'EOF'
import copyreg
import dis
import functools
import hashlib
import importlib
import importlib.util
import logging
import pickle
import sys
import types
from pathlib import Path

ROOT = Path(__file__).resolve().parent
BY_NAME = {"globals", "import_module", "__import__", "modules"}
UNSTABLE = {"__dict__", "__weakref__", "_abc_impl", "__slotnames__", "__doc__"}


def ours(module):
    places = [getattr(module, "__file__", None), *getattr(module, "__path__", [])]
    return any(place and place != __file__ and Path(place).resolve().is_relative_to(ROOT) for place in places)


class Walk:
    """Describes the live objects that can be reached from a value."""

    def __init__(self, seen=()):
        self.seen = dict(seen)

    def __call__(self, value):
        if value is None or type(value) in (bool, int, float, complex, str, bytes):
            return repr(value)
        if type(value) in (tuple, frozenset):
            return self.describe(value)
        if id(value) in self.seen:
            return self.seen[id(value)][0]
        self.seen[id(value)] = len(self.seen), value
        return self.describe(value)

    def describe(self, value):
        kind = type(value)
        if kind in (list, tuple):
            return [kind.__name__, *map(self, value)]
        if kind in (set, frozenset):
            return [kind.__name__, sorted(repr(Walk(self.seen)(item)) for item in value)]
        if kind in (dict, types.MappingProxyType):
            return ["dict", *map(self, value.items())]
        if kind is types.ModuleType:
            names = {k: v for k, v in vars(value).items() if not k.startswith("__")} if ours(value) else None
            return [value.__name__, self(names)]
        if kind is types.CodeType:
            return self((value.co_code, value.co_consts, value.co_names, value.co_varnames, value.co_exceptiontable,
                         value.co_flags, value.co_argcount, value.co_kwonlyargcount, value.co_name))
        if kind is types.FunctionType:
            return self.function(value)
        if isinstance(value, type):
            if not ours(sys.modules.get(value.__module__)):
                return [value.__module__, value.__qualname__]
            members = {k: v for k, v in vars(value).items() if k not in UNSTABLE}
            return self((value.__qualname__, kind, value.__bases__, members))
        if kind is property:
            return self((value.fget, value.fset, value.fdel))
        if kind in (staticmethod, classmethod, types.MethodType):
            return self((value.__func__, getattr(value, "__self__", None)))
        if isinstance(value, logging.Logger):
            return value.name
        try:
            state = copyreg.dispatch_table[kind](value) if kind in copyreg.dispatch_table else value.__reduce_ex__(4)
        except TypeError:
            state = None
        if isinstance(state, tuple):
            return self((kind, *state[:3], *(list(rest or ()) for rest in state[3:5])))
        return self((kind, state, getattr(value, "__dict__", None)))

    def function(self, function):
        attributes = {k: v for k, v in vars(function).items() if k not in ("dispatch", "register", "_clear_cache")}
        if "registry" in attributes or function.__globals__ is globals():
            return self(attributes)  # singledispatch or cached: the rest is their machinery
        cells = []
        for cell in function.__closure__ or ():
            try:
                cells.append(cell.cell_contents)
            except ValueError:
                cells.append(None)
        own = Path(function.__globals__.get("__file__", "/")).resolve().is_relative_to(ROOT)
        used = list(self.uses(function.__code__, function.__globals__)) if own else function.__module__
        return self((function.__code__, function.__defaults__, function.__kwdefaults__, cells, attributes, used))

    def uses(self, code, space, imported=()):
        if BY_NAME.intersection(code.co_names):
            yield [file.read_bytes() for file in sorted(ROOT.rglob("*.py"))]
        steps = [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]
        imported, module, held = dict(imported), None, None
        for at, step in enumerate(steps):
            name = step.argval
            if step.opname == "IMPORT_NAME":
                module = held = __import__(name, space, None, steps[at - 1].argval, steps[at - 2].argval)
            elif step.opname == "IMPORT_FROM":
                held = getattr(module, name)
            elif step.opname.startswith("STORE") and steps[at - 1].opname.startswith("IMPORT"):
                imported[name] = held
            elif step.opname in ("LOAD_GLOBAL", "LOAD_NAME", "LOAD_FAST", "LOAD_DEREF"):
                value = (space if step.opname in ("LOAD_GLOBAL", "LOAD_NAME") else imported).get(name)
                for following in steps[at + 1 :]:
                    if following.opname not in ("LOAD_ATTR", "LOAD_METHOD") or not isinstance(value, types.ModuleType) or not ours(value):
                        break
                    value = getattr(value, following.argval, None)
                yield value
                if isinstance(value, type) and "__subclasses__" in code.co_names:
                    yield type.__subclasses__(value)
        for constant in code.co_consts:
            if isinstance(constant, types.CodeType):
                yield from self.uses(constant, space, imported)


def cached(function):
    @functools.wraps(function)
    def call(*args, **kwargs):
        key = repr(Walk()((function, args, kwargs)))
        file = ROOT / ".memo" / hashlib.sha256(key.encode()).hexdigest()
        if not file.exists():
            file.parent.mkdir(exist_ok=True)
            file.write_bytes(pickle.dumps(function(*args, **kwargs)))
        return pickle.loads(file.read_bytes())

    return call
EOF
