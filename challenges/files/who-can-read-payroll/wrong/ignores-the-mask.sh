#!/usr/bin/python3
import grp
import subprocess
from pathlib import Path

FILE = Path("/workspace/share/finance/payroll/salaries.csv")


def output(*command):
    return subprocess.check_output(command, text=True)


def allows(path, login, groups, right):
    rows = [line.split()[0].split(":") for line in output("getfacl", "-cp", path).split("\n") if line]
    acl = {(kind, name): right in rights for kind, name, rights in rows}
    mask = True
    if path.owner() == login:
        return acl["user", ""]
    if ("user", login) in acl:
        return acl["user", login] and mask
    matches = [acl[kind, name] for kind, name in acl if kind == "group" and (name or path.group()) in groups]
    return any(matches) and mask if matches else acl["other", ""]


readers = []
for login in grp.getgrnam("employees").gr_mem:
    groups = output("id", "-Gn", login).split()
    reaches = all(allows(folder, login, groups, "x") for folder in FILE.parents[:-1])
    if reaches and allows(FILE, login, groups, "r"):
        readers.append(login)
print("ANSWER:", ", ".join(readers))
