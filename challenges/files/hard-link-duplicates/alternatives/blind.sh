#!/usr/bin/env python3
import hashlib, os, shutil, stat
from pathlib import Path

first = {}
for path in sorted(Path('builds').rglob('*')):
    st = path.lstat()
    if not stat.S_ISREG(st.st_mode):
        continue
    if st.st_size == 0 or path.is_relative_to('builds/incoming'):
        if st.st_nlink > 1:
            tmp = f'{path}.unshare'
            shutil.copy2(path, tmp)
            os.chown(tmp, st.st_uid, st.st_gid)
            os.chmod(tmp, stat.S_IMODE(st.st_mode))
            os.replace(tmp, path)
        continue
    key = hashlib.sha256(path.read_bytes()).digest(), st.st_mode, st.st_uid, st.st_gid
    keep = first.setdefault(key, path)
    if not keep.samefile(path):
        os.link(keep, f'{path}.link')
        os.replace(f'{path}.link', path)
