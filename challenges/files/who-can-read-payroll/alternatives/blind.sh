#!/usr/bin/env python3
import grp, os, pwd, subprocess
from pathlib import Path

FILE = Path('/workspace/share/finance/payroll/salaries.csv')

def allowed(user, path, bit):
    text = subprocess.check_output(['getfacl', '-cnpE', path], text=True)
    acl = {tuple(l.split(':')[:2]): l.split(':')[2] for l in text.split()}
    st, groups = path.stat(), os.getgrouplist(user.pw_name, user.pw_gid)
    mask = acl.get(('mask', ''), 'rwx')
    if user.pw_uid == st.st_uid:
        return bit in acl['user', '']
    if ('user', str(user.pw_uid)) in acl:
        return bit in acl['user', str(user.pw_uid)] and bit in mask
    matches = [p for (kind, who), p in acl.items() if kind == 'group' and int(who or st.st_gid) in groups]
    if matches:
        return bit in mask and any(bit in p for p in matches)
    return bit in acl['other', '']

staff = grp.getgrnam('employees')
print('ANSWER:', ', '.join(
    u.pw_name for u in pwd.getpwall()
    if (u.pw_name in staff.gr_mem or u.pw_gid == staff.gr_gid)
    and all(allowed(u, d, 'x') for d in FILE.parents) and allowed(u, FILE, 'r')))
