"""Prints what the kernel lets each of the named accounts do with each path under company/."""

import json
import os
import pwd
import sys
from pathlib import Path

top = Path("/workspace/company")
paths = [str(path) for path in [top, *top.rglob("*")] if not path.is_symlink()]
access = {path: {} for path in paths}
for name in sys.argv[1:]:
    user = pwd.getpwnam(name)
    os.setgroups(os.getgrouplist(name, user.pw_gid))
    os.setresgid(user.pw_gid, 0, 0)
    os.setresuid(user.pw_uid, 0, 0)
    for path in paths:
        rights = {"r": os.R_OK, "w": os.W_OK, "x": os.X_OK}
        access[path][name] = "".join(r if os.access(path, rights[r]) else "-" for r in rights)
    os.setresuid(0, 0, 0)
print(json.dumps(access))
