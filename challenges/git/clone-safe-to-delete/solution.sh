cat > can-delete <<'END'
#!/usr/bin/env python3
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

TOP = Path(sys.argv[1]).resolve()
SCRATCH = tempfile.TemporaryDirectory()
TEMP = Path(SCRATCH.name)
HONEST = """core.fileMode=true core.ignoreCase=false core.ignoreStat=false core.fsmonitor=false
    core.untrackedCache=false core.splitIndex=false core.sparseCheckout=false""".split()
HOLDERS = """HEAD MERGE_HEAD MERGE_AUTOSTASH CHERRY_PICK_HEAD REVERT_HEAD rebase-*/autostash
    rebase-*/orig-head rebase-*/onto sequencer/head""".split()


def keep(reason):
    print(reason)
    sys.exit(1)


def git(folder, *words, tree=None, cwd=None, input=b"", check=True, **env):
    # A work tree is always named: core.worktree may point to a folder that is gone.
    command = ["git", f"--git-dir={folder}", f"--work-tree={tree or TEMP}"]
    command += [word for setting in HONEST for word in ("-c", setting)]
    env = os.environ | {"GIT_OPTIONAL_LOCKS": "0", "GIT_NO_REPLACE_OBJECTS": "1"} | env
    ran = subprocess.run([*command, *words], cwd=cwd or tree, input=input, env=env, capture_output=True)
    if check and ran.returncode:
        keep(f"git {words[0]} found work, or failed, in {folder}")
    return ran.stdout


def on_server(folder):
    """Every object that origin's branches and tags lead to."""
    url = os.fsdecode(git(folder, "ls-remote", "--get-url", "origin").rstrip(b"\n"))
    copy = tempfile.mkdtemp(dir=TEMP)
    home = folder.parent if folder.name == ".git" else folder
    if subprocess.run(["git", "clone", "-q", "--bare", "--template=", url, copy], cwd=home).returncode:
        return set()
    return set(git(copy, "rev-list", "--objects", "--all", "--no-object-names").split())


def held(folder):
    names = set(git(folder, "for-each-ref", "--format=%(objectname)").split())
    for pattern in HOLDERS:
        for path in folder.glob(pattern):
            names.update(re.findall(rb"(?m)^[0-9a-f]{40,}$", path.read_bytes()))
    for path in [*folder.glob("rebase-merge/git-rebase-todo"), *folder.glob("sequencer/todo")]:
        picks = re.findall(rb"(?m)^\w+ (?:-[cC] )?([0-9a-f]{4,})\b", path.read_bytes())
        names.update(git(folder, "rev-parse", *picks).split())
    return names


def check_index(folder):
    if (folder / "index").exists():
        git(folder, "diff", "--cached", "--quiet", "--ignore-submodules=none", "--no-textconv")


def check_files(tree):
    folder = tree / ".git"
    if folder.is_file():
        folder = tree / os.fsdecode(folder.read_bytes()[8:].rstrip(b"\n"))
    # A new index has no flags and no cached times to hide behind.
    entries = git(folder, "ls-files", "-sz", tree=tree)
    fresh = {"tree": tree, "GIT_INDEX_FILE": tempfile.mkdtemp(dir=TEMP) + "/index"}
    git(folder, "update-index", "-z", "--index-info", input=entries, **fresh)
    git(folder, "update-index", "-q", "--refresh", "--ignore-submodules", check=False, **fresh)
    if git(folder, "diff-files", "--diff-filter=d", "--ignore-submodules", **fresh):
        keep(f"changed files in {tree}")
    others = git(folder, "ls-files", "-oz", "--exclude-per-directory=.gitignore", **fresh)
    if any(name and not name.endswith(b"/") for name in others.split(b"\0")):
        keep(f"untracked files in {tree}")
    for entry in entries.split(b"\0"):
        if entry.startswith(b"160000"):
            inner = tree / os.fsdecode(entry.split(b"\t", 1)[1])
            if not (inner / ".git").exists() and any(files for _, _, files in os.walk(inner)):
                keep(f"files in the unused submodule folder {inner}")


for place, folders, files in os.walk(TOP):
    place = Path(place)
    if ".git" in folders + files:
        check_files(place)
    if "HEAD" in files and {"objects", "refs"} <= set(folders):
        safe = on_server(place)
        for folder in [place, *place.glob("worktrees/*")]:
            if folder != place:
                link = (folder / (folder / "gitdir").read_text().rstrip("\n")).resolve()
                if link.exists() and not link.is_relative_to(TOP):
                    keep(f"the worktree {link.parent} needs it")
            if held(folder) - safe:
                keep(f"unpushed objects in {folder}")
            check_index(folder)
END
chmod +x can-delete
