#!/bin/bash
set -e
cd /workspace/pricing
sed '/^import functools/,$d' memo.py > /tmp/memo.head
cat /tmp/memo.head - > memo.py <<'EOF_PY'
# A result is filed under a digest of the arguments and of every live object that the step can reach:
# code without line numbers, the globals and module attributes which that code names, and so on.
# Where the objects cannot tell the whole story, the project's source text stands in for them.
# Project modules that a step imports in its body are imported before it runs, to look inside them.

import abc
import ast
import collections
import contextlib
import copyreg
import dis
import functools
import gc
import hashlib
import importlib
import importlib.util
import inspect
import io
import operator
import os
import pickle
import re
import struct
import sys
import tempfile
import types
import weakref
from pathlib import Path

ROOT = Path(__file__).resolve().parent
STDLIB = Path(os.__file__).resolve().parent
MISSING = object()
HEAP_TYPE, IMMUTABLE_TYPE = 1 << 9, 1 << 8

ATOMS = {type(None), bool, int, float, complex, str, bytes, type(...), type(NotImplemented)}
CONTAINERS = (dict, list, tuple, set, frozenset, collections.deque)
PLAIN = {object, *ATOMS, *CONTAINERS, collections.OrderedDict, collections.defaultdict, types.SimpleNamespace}
# Library objects whose state has no bearing on a result.
INERT = {"_thread", "threading", "logging", "_abc", "queue", "_queue", "concurrent", "multiprocessing"}
CLASS_NOISE = {"__dict__", "__weakref__", "__module__", "__doc__", "__annotations__", "__slotnames__",
               "__firstlineno__", "_abc_impl"}
MODULE_NOISE = {"__builtins__", "__cached__", "__file__", "__loader__", "__name__", "__package__", "__path__",
                "__spec__", "__annotations__", "__warningregistry__"}
# Names that show code to be looking things up by computed name, reading annotations, or reading input.
REFLECTION = {"getattr", "hasattr", "vars", "dir", "globals", "locals", "__dict__", "__getattribute__",
              "attrgetter", "methodcaller", "getmembers", "getmembers_static", "getattr_static", "format",
              "format_map", "Formatter"}
ANNOTATIONS = {"__annotations__", "get_type_hints", "get_annotations", "signature", "getfullargspec"}
INPUT = {"open", "read", "read_text", "read_bytes", "read_csv", "load", "environ", "getenv", "stdin", "input",
         "listdir", "iterdir", "glob", "connect", "today", "now"}


# ---- Telling the project from the libraries


@functools.lru_cache(maxsize=None)
def library_file(file):
    path = Path(file).resolve()
    if path == Path(__file__).resolve():
        return True
    parts = path.relative_to(ROOT).parts if ROOT in path.parents else path.parts
    return STDLIB in path.parents or "site-packages" in parts or "dist-packages" in parts


def library(namespace):
    """Whether these are the globals of a module that does not change."""
    file = namespace.get("__file__") or next(iter(namespace.get("__path__") or ()), None)
    if file:
        return library_file(file)
    return getattr(namespace.get("__spec__"), "origin", None) in ("built-in", "frozen")


def library_name(thing):
    """The name by which a library offers this function or class, if one does."""
    module, name = getattr(thing, "__module__", None), getattr(thing, "__qualname__", "")
    found = sys.modules.get(module)
    if found is None or not library(vars(found)):
        return None
    for part in name.split("."):
        found = getattr(found, part, None)
    return f"{module}.{name}" if getattr(found, "__func__", found) is thing else None


def is_module(thing):
    return issubclass(type(thing), types.ModuleType)


# ---- The source text


@functools.lru_cache(maxsize=None)
def project_files():
    files = []
    for folder, folders, names in os.walk(ROOT):
        folders[:] = [name for name in folders if name[0] != "." and name != "site-packages"]
        files += [Path(folder, name).relative_to(ROOT) for name in names if name.endswith(".py")]
    return sorted(file for file in files if not library_file(ROOT / file))


def identifiers(node):
    found = set()
    for child in ast.walk(node):
        if isinstance(child, (ast.Set, ast.SetComp)):
            found.add("set")
        for _, value in ast.iter_fields(child):
            if isinstance(value, str):
                found.update(re.findall(r"\w+", value))
    return found


def only_defines(node):
    """The names that a top-level statement defines, if it does nothing else."""
    if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)):
        names, run = {node.name}, [node.args]
        if node.decorator_list:
            return None
    elif isinstance(node, ast.ClassDef) and not (node.decorator_list or node.bases or node.keywords):
        names, run = {node.name}, [part for part in node.body if not only_defines(part)]
    elif isinstance(node, (ast.Assign, ast.AnnAssign)):
        targets = node.targets if isinstance(node, ast.Assign) else [node.target]
        if not all(isinstance(target, ast.Name) for target in targets):
            return None
        names, run = {target.id for target in targets}, [node]
    else:
        return None
    busy = any(isinstance(child, (ast.Call, ast.NamedExpr)) for part in run for child in ast.walk(part))
    return None if busy or any(name.startswith("__") for name in names) else names


@functools.lru_cache(maxsize=None)
def statements():
    found = []
    for file in project_files():
        text = b""
        try:
            text = (ROOT / file).read_bytes()
            found += [(f"{file} {ast.dump(node)}", only_defines(node), identifiers(node))
                      for node in ast.parse(text).body]
        except (OSError, SyntaxError, ValueError, RecursionError):
            found.append((f"{file} {text!r}", None, set()))
    return found


@functools.lru_cache(maxsize=None)
def source(names=None):
    """The source's digest and identifiers. Given `names`, definitions that nothing mentions are left out."""
    wanted, size = set(names or ()), None
    while size != len(wanted):
        size, kept = len(wanted), []
        everything = names is None or wanted & (REFLECTION - {"format"})
        for text, defines, mentions in statements():
            if everything or not defines or defines & wanted:
                kept.append(text)
                wanted |= mentions
    return digest(kept), wanted


def digest(tokens):
    return hashlib.sha256("\n".join(tokens).encode("utf-8", "surrogatepass")).hexdigest()


# ---- What a piece of code refers to


def references(code, imported=()):
    """A list of (root, attributes, the next instructions). A root is a global's name or an import."""
    ops = [op for op in dis.get_instructions(code) if op.opname not in ("EXTENDED_ARG", "NOP", "PUSH_NULL")]
    local = collections.defaultdict(list, {name: list(uses) for name, uses in imported if name in code.co_freevars})
    found, current = [], None
    for at, op in enumerate(ops):
        if op.opname == "IMPORT_NAME":
            root = (op.argval, ops[at - 1].argval or (), ops[at - 2].argval)
            current, path = root, ()
            found.append((root, ("__package__",), []))
        elif current and op.opname == "IMPORT_FROM":
            path = (op.argval,) if current[1] else (*path, op.argval)
        elif current and op.opname.startswith("STORE_"):
            if op.opname in ("STORE_FAST", "STORE_DEREF") and "locals" not in code.co_names:
                local[op.argval].append((current, path))
            else:
                found.append((current, path, []))
        elif op.opname not in ("SWAP", "ROT_TWO", "POP_TOP"):
            current = None
    for at, op in enumerate(ops):
        if op.opname in ("LOAD_GLOBAL", "LOAD_NAME", "LOAD_FROM_DICT_OR_GLOBALS"):
            roots = [(op.argval, ())]
        elif "LOAD_FAST" in op.opname or op.opname in ("LOAD_DEREF", "LOAD_CLASSDEREF"):
            names = op.argval if isinstance(op.argval, tuple) else [op.argval]
            found += [(root, path, []) for name in names[:-1] for root, path in local.get(name, ())]
            roots = local.get(names[-1], ())
        else:
            continue
        end = at + 1
        while ops[end].opname in ("LOAD_ATTR", "LOAD_METHOD"):
            end += 1
        chain, after = tuple(op.argval for op in ops[at + 1 : end]), ops[end : end + 3]
        if ops[at - 1].opname == "LOAD_GLOBAL" and ops[at - 1].argval in ("getattr", "hasattr") and literal(after):
            chain += (after[0].argval,)
        found += [(root, path + chain, after) for root, path in roots]
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            found += references(constant, local.items())
    return found


def literal(ops):
    """Whether these instructions pass a literal string, and perhaps one more simple argument, to a call."""
    if not ops or ops[0].opname != "LOAD_CONST" or not isinstance(ops[0].argval, str):
        return False
    for count, op in enumerate(ops[1:]):
        if op.opname in ("PRECALL", "CALL", "CALL_FUNCTION"):
            return op.arg > count
        if op.opname not in ("LOAD_CONST", "LOAD_FAST", "LOAD_GLOBAL"):
            break
    return False


known_references = functools.lru_cache(maxsize=None)(references)


# ---- The live objects

# What steps have changed while running (their own memo tables, say), as {key: (owner, now, before)}.
# Fingerprints go by `before`, or they would depend on which earlier calls happened to be cached.
scratch = {}
running = []


def same(one, other):
    return len(one) == len(other) and all(map(operator.is_, one, other))


def flat(mapping):
    return [part for pair in list(mapping.items()) for part in pair]


def label(thing, depth=3):
    """Something to sort a set by that is the same in every run."""
    kind = type(thing)
    if kind in ATOMS:
        return hex(thing) if kind is int else repr(thing)
    if isinstance(thing, (type, types.FunctionType)):
        return thing.__qualname__
    if not depth:
        return kind.__name__
    if isinstance(thing, (set, frozenset)):
        return repr(sorted(label(item, depth - 1) for item in thing))
    if isinstance(thing, (tuple, list)):
        return repr([label(item, depth - 1) for item in thing])
    with contextlib.suppress(Exception):
        if library_name(kind) and kind.__repr__ is not object.__repr__:
            return repr(thing)
    fields = [*getattr(thing, "__dict__", {}).values(), *slots(thing, kind.__mro__)]
    return kind.__name__ + label(fields, depth)


def numeric(thing):
    return type(thing) in (int, bool, float) or type(thing) is tuple and all(map(numeric, thing))


def slots(thing, classes):
    values = []
    for kind in classes:
        if "__slots__" in vars(kind):
            for member in vars(kind).values():
                if isinstance(member, types.MemberDescriptorType):
                    try:
                        values.append(member.__get__(thing))
                    except AttributeError:
                        values.append(MISSING)
    return values


class Fingerprint:
    """Describes all that can be reached from an object, as a list of tokens."""

    def __init__(self, root):
        self.tokens, self.seen, self.watched = [], {}, {}
        self.names = set()  # All that the code mentions.
        self.modules = []  # Those passed around as values, with the attributes taken from each so far.
        self.later = []  # (names, function): more to describe, should the code mention one of the names.
        self.opaque = self.anything = False
        self.todo = collections.deque([root])
        while self.todo:
            while self.todo:
                self.visit(self.todo.popleft())
            self.widen()
        if self.names & {"decimal", "Decimal"}:
            context = importlib.import_module("decimal").getcontext()
            self.tokens.append(repr(self.watch(context, "", lambda: [context.prec, context.rounding])))
        if self.anything or self.opaque:
            self.tokens.append(source(None if self.anything else frozenset(self.names))[0])

    def add(self, token, parts=()):
        self.tokens.append(f"{token}/{len(parts)}")
        self.todo.extend(parts)

    def watch(self, owner, name, read):
        """The list that `read` gives, apart from changes that steps have made to it."""
        key, value = (id(owner), name), read()
        if key in scratch and same(scratch[key][1], value):
            value = scratch[key][2]
        self.watched[key] = owner, read, value
        return value

    def excuse_changes(self):
        for key, (owner, read, before) in self.watched.items():
            now = read()
            if same(now, before):
                scratch.pop(key, None)
            else:
                scratch[key] = owner, now, before

    def lookup(self, namespace, name):
        return self.watch(namespace, name, lambda: [namespace.get(name, MISSING)])[0]

    def widen(self):
        later, self.later = self.later, []
        for names, parts in later:
            if names & self.names:
                self.add("also", parts())
            else:
                self.later.append((names, parts))
        for namespace, taken in self.modules:
            present = set(self.watch(namespace, None, functools.partial(list, namespace))) - MODULE_NOISE
            if not self.names & REFLECTION:
                present &= self.names | {"__getattr__"}
            for name in sorted(present - taken):
                taken.add(name)
                self.add(name, [self.lookup(namespace, name)])

    def visit(self, thing):
        kind = type(thing)
        if kind in ATOMS:
            return self.tokens.append(label(thing))
        if thing is MISSING:
            return self.add("missing")
        if kind not in (tuple, frozenset, types.CodeType):
            if id(thing) in self.seen:
                return self.tokens.append(f"@{self.seen[id(thing)][0]}")
            self.seen[id(thing)] = len(self.seen), thing
        if kind in CONTAINERS:
            self.container(thing, kind)
        elif kind is types.CodeType:
            self.names.update(thing.co_names)
            self.names.update(name for constant in thing.co_consts
                              for name in (constant if type(constant) is tuple else [constant])
                              if type(name) is str and name.isidentifier())
            fields = ("name code consts names varnames freevars cellvars argcount posonlyargcount "
                      "kwonlyargcount flags exceptiontable").split()
            self.add("code", [getattr(thing, "co_" + field, None) for field in fields])
        elif kind is types.FunctionType:
            self.function(thing)
        elif is_module(thing):
            if library(vars(thing)):
                self.names.add(thing.__name__)
                self.add("library " + thing.__name__)
            else:
                self.add("module", [kind])
                self.modules.append((vars(thing), set()))
        elif issubclass(kind, type):
            self.cls(thing)
        else:
            self.instance(thing, kind)

    def container(self, thing, base):
        if base is dict:
            if thing is sys.modules:
                self.anything = True
                return
            ordered = collections.OrderedDict if isinstance(thing, collections.OrderedDict) else dict
            items = self.watch(thing, "items", lambda: [part for pair in list(ordered.items(thing)) for part in pair])
        elif base in (tuple, frozenset):
            items = list(base.__iter__(thing))
        else:
            items = self.watch(thing, "items", lambda: list(base.__iter__(thing)))
        if base in (set, frozenset) and not all(map(numeric, items)):  # Numbers keep their order between runs.
            items = sorted(items, key=label)
        if ATOMS.issuperset(map(type, items)):
            with contextlib.suppress(ValueError):  # An int that is too long for repr.
                return self.tokens.append(base.__name__ + repr(items))
        self.add(base.__name__, items)

    def function(self, function):
        code, namespace = function.__code__, function.__globals__
        self.names.add(function.__name__)
        if namespace is globals() and hasattr(function, "__wrapped__"):
            return self.add("cached", [vars(function)])
        if namespace is vars(functools) and hasattr(function, "registry"):
            return self.add("singledispatch", [function.registry])
        if name := library_name(function):
            self.names.add(function.__module__)
            return self.add(name)

        def cells():
            values = []
            for cell in function.__closure__ or ():
                try:
                    values.append(cell.cell_contents)
                except ValueError:
                    values.append(MISSING)
            return values

        self.add("function", [function.__name__, code, function.__defaults__, function.__kwdefaults__,
                              vars(function), *self.watch(function, "cells", cells)])
        self.later.append(({"__doc__", "getdoc"}, lambda: [function.__doc__]))
        self.later.append(({"__module__", "__qualname__"}, lambda: [function.__module__, function.__qualname__]))
        self.annotations(function.__annotations__, namespace)
        if not library(namespace):
            for root, chain, after in known_references(code):
                self.reference(function, root, chain, after)

    def annotations(self, annotations, namespace):
        def named():
            words = re.findall(r"\w+", " ".join(map(str, annotations.values())))
            self.names.update(word for word in words if not word.startswith("0x"))
            return [namespace[word] for word in words if word in namespace]

        self.later += [(ANNOTATIONS, lambda: [dict(annotations)]), ({"get_type_hints", "get_annotations"}, named)]

    def reference(self, function, root, chain, after):
        namespace = function.__globals__
        if isinstance(root, tuple):
            value = self.load(namespace, *root)
            if value is MISSING and chain[-1:] in (("import_module",), ("modules",)):
                value = sys.modules.get(root[0], MISSING)
        else:
            value = self.lookup(namespace, root)
            if value is MISSING:
                value = vars(sys.modules["builtins"]).get(root, MISSING)
        chain, foreign = list(chain), False
        while chain and is_module(value):
            if type(value) is not types.ModuleType:
                self.add("module class", [type(value)])
            inside, name = vars(value), chain.pop(0)
            if name in ("__dict__", "__getattribute__") or type(value) is not types.ModuleType and name not in inside:
                break
            foreign = library(inside)
            if foreign:
                self.add(f"{value.__name__}.{name}")
                self.names.add(value.__name__)
                value = inside.get(name, MISSING)
            elif (value := self.lookup(inside, name)) is MISSING:
                value = self.lookup(inside, "__getattr__")
        if value is sys.modules:
            key = after[0].argval if not chain and len(after) > 1 and after[1].opname == "BINARY_SUBSCR" else None
            if key == "__name__":
                self.modules.append((namespace, set()))
            elif key and after[0].opname == "LOAD_CONST":
                self.add("import", [sys.modules.get(key)])
            else:
                self.anything = True
        elif value is importlib.import_module:
            self.computed_import(function, after)
        elif value is globals:
            self.names.add("globals")
            self.modules.append((namespace, set()))
        elif not foreign or type(value) in ATOMS or callable(value):
            self.add("uses", [value])

    def computed_import(self, function, after):
        """Follow `import_module` to all the modules that the start of its argument allows."""
        first = after[0].argval if after and after[0].opname == "LOAD_CONST" else None
        prefix = re.match(r"[\w.]*", first)[0] if isinstance(first, str) else ""
        if len(after) > 1 and after[1].argval == "join":
            prefix = ""
        if prefix.startswith(".") or after and after[0].argval in ("__name__", "__package__"):
            own = {"__name__", "__package__"} & set(function.__code__.co_names)
            package = function.__globals__.get("__package__")
            prefix = package + prefix if own and package and ".." not in prefix else ""
        if prefix and literal(after):
            names = [prefix]
        else:
            names = [".".join(file.with_suffix("").parts).removesuffix(".__init__") for file in project_files()]
            names = [name for name in names if prefix and name.startswith(prefix) and "__main__" not in name]
        self.anything |= not names
        self.add("import", [self.load({}, name, ("__name__",), 0) for name in names])

    def load(self, namespace, name, members, level):
        """What an import statement gives, if it is of a project module."""
        top = name.partition(".")[0]
        try:
            if not level:
                if top in sys.modules:
                    foreign = library(vars(sys.modules[top]))
                elif spec := importlib.util.find_spec(top):
                    place = spec.origin or next(iter(spec.submodule_search_locations))
                    foreign = place in ("built-in", "frozen") or library_file(place)
                else:  # The step may yet put it on the path.
                    self.anything |= any(top in file.with_suffix("").parts for file in project_files())
                    return MISSING
                if foreign:
                    self.anything |= top in ("runpy", "pkgutil")
                    return MISSING
            return __import__(name, namespace, None, members, level)
        except (Exception, SystemExit):
            self.anything = True
            return MISSING

    def cls(self, kind):
        self.names.add(kind.__name__)
        if kind.__flags__ & IMMUTABLE_TYPE or not kind.__flags__ & HEAP_TYPE or library_name(kind):
            return self.add(f"{kind.__module__}.{kind.__qualname__}")
        members = self.watch(kind, "members", lambda: [
            part for pair in list(vars(kind).items()) if pair[0] not in CLASS_NOISE for part in pair])
        self.add("class", [kind.__name__, kind.__qualname__, type(kind), kind.__bases__, *members])
        if isinstance(kind, abc.ABCMeta) and hasattr(abc, "_get_dump"):
            self.add("registered", sorted((ref() for ref in abc._get_dump(kind)[0]), key=label))
        self.later += [({"__subclasses__"}, lambda: type.__subclasses__(kind)),
                       ({"__doc__", "getdoc"}, lambda: [kind.__doc__]),
                       ({"__module__"}, lambda: [kind.__module__])]
        self.annotations(vars(kind).get("__annotations__", {}), getattr(sys.modules.get(kind.__module__), "__dict__", {}))

    def instance(self, thing, kind):
        self.add("instance", [kind])
        if thing is os.environ or library_name(kind) and issubclass(kind, io.IOBase) and not hasattr(thing, "getvalue"):
            return
        if str(kind.__module__).partition(".")[0] in INERT and library(vars(sys.modules[kind.__module__])):
            return
        if kind in (types.BuiltinFunctionType, types.MethodType, types.MethodWrapperType):
            owner, name = thing.__self__, getattr(thing, "__name__", "")
            self.names.add(name)
            self.anything |= thing is __import__
            home = sys.modules.get(type(owner).__module__)
            if home and library(vars(home)) and vars(home).get(name) is thing:  # Such as random.seed.
                owner = None
            return self.add(name, [owner, getattr(thing, "__func__", None)])
        if hasattr(kind, "__get__") and kind.__module__ == "builtins" and hasattr(thing, "__objclass__"):
            return self.add(thing.__name__, [thing.__objclass__])
        if kind is types.MappingProxyType or kind.__name__ in ("dict_keys", "dict_values", "dict_items"):
            return self.add("view", gc.get_referents(thing))
        if kind is struct.Struct:
            return self.add("struct", [thing.format])
        if issubclass(kind, weakref.ref):
            return self.add("weak", [thing()])
        if kind in (weakref.WeakKeyDictionary, weakref.WeakValueDictionary):
            return self.add("weak", self.watch(thing, "items", lambda: flat(thing)))

        with contextlib.suppress(AttributeError):
            self.add("attributes", [object.__getattribute__(thing, "__dict__")])
        if issubclass(kind, property):
            return self.add("property", [thing.fget, thing.fset, thing.fdel])
        if issubclass(kind, (staticmethod, classmethod)):
            return self.add("method", [thing.__func__])
        if kind.__name__ == "_lru_cache_wrapper":
            return

        base = next((base for base in kind.__mro__ if base in CONTAINERS or base in ATOMS), None)
        if base in CONTAINERS:
            self.container(thing, base)
            if issubclass(kind, collections.defaultdict):
                self.add("factory", [thing.default_factory])
        elif base:
            self.add("value", base.__getnewargs__(thing))
        foreign = [base for base in kind.__mro__ if base not in PLAIN and (
            base.__flags__ & IMMUTABLE_TYPE or not base.__flags__ & HEAP_TYPE or library_name(base))]
        special = any(base.__flags__ & IMMUTABLE_TYPE or not base.__flags__ & HEAP_TYPE
                      or {"__reduce__", "__reduce_ex__"} & vars(base).keys() for base in foreign)
        classes = [base for base in kind.__mro__ if not (special and base in foreign)]
        self.add("slots", self.watch(thing, "slots", lambda: slots(thing, classes)))
        if special and base is None:  # Its state is the library's business: ask for it as pickle would.
            try:
                reduce = copyreg.dispatch_table.get(kind)
                state = reduce(thing) if reduce else thing.__reduce_ex__(4)
                if not isinstance(state, str):
                    state = (*state[:3], *(list(items or ()) for items in state[3:5]))
                self.add("state", [state])
            except Exception:
                self.opaque = True
                self.add("contents", [part for part in gc.get_referents(thing) if type(part) is not dict])
        elif base is collections.deque:
            self.add("limit", [thing.maxlen])


def fingerprint(function):
    while True:  # An import on the way may change what has been looked at already.
        loaded = set(sys.modules)
        found = Fingerprint(function)
        if loaded >= set(sys.modules):
            return found


# ---- The cache


def keys(found, arguments, states):
    """The keys under which a result is filed."""
    state = digest(found.tokens)
    states.setdefault(state, len(states))
    yield digest([state, arguments])
    # What is built by looping over a set comes out in another order in each run. So the same program,
    # with the same source and no input, also finds its result if the values have only been shuffled.
    text, names = source(frozenset(found.names))
    if names & {"set", "frozenset"} and not names & INPUT:
        letters = collections.Counter("".join(token for token in found.tokens if token[0] != "@"))
        yield digest([text, repr(sys.argv), repr(sorted(letters.items())), str(states[state]),
                      arguments])


def save(key, data):
    with contextlib.suppress(OSError):
        (ROOT / ".memo").mkdir(exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=ROOT / ".memo", delete=False) as file:
            file.write(data)
        os.replace(file.name, ROOT / ".memo" / key)


def cached(function):
    states = {}
    plain = isinstance(function, types.FunctionType) and "__signature__" not in vars(function)
    signature = inspect.signature(function, follow_wrapped=False) if plain else None
    home = inspect.unwrap(function)
    name = (os.path.relpath(home.__code__.co_filename, ROOT), home.__qualname__) if hasattr(home, "__code__") else None

    @functools.wraps(function)
    def call(*args, **kwargs):
        given = args, kwargs
        if signature:
            with contextlib.suppress(TypeError):
                given = dict(signature.bind(*args, **kwargs).arguments)
        for outer in running[-1:]:
            outer.excuse_changes()
        found = fingerprint(function)
        tried = []
        for key in keys(found, digest(Fingerprint((name, given)).tokens), states):
            with contextlib.suppress(Exception):  # Not there, or damaged.
                return pickle.loads((ROOT / ".memo" / key).read_bytes())
            tried.append(key)
        running.append(found)
        try:
            result = function(*args, **kwargs)
        finally:
            running.remove(found)
            found.excuse_changes()
        try:
            data = pickle.dumps(result)
            result = pickle.loads(data)
        except Exception:
            return result
        for key in tried:
            save(key, data)
        return result

    return call
EOF_PY
echo "Rewrote pricing/memo.py."
