#!/bin/bash
mkdir -p /workspace/hooks
cat > /workspace/hooks/tidy-hook <<'EOF_PROG'
#!/usr/bin/env -S PYTHONCOERCECLOCALE=0 python3
"""Put *.conf files through tidy-conf on commit.

pre-commit    runs tidy-conf and records the results, changing nothing: the commit may yet be called off.
post-commit   if that same git process left a record, swaps in a tidied commit, then updates index and files.
post-rewrite  after --amend, moves the notes that git copied to the commit that was swapped out.
"""
import contextlib, json, os, shutil, stat, subprocess, sys, tempfile


def git(*args, stdin='', ok=(0,), **env):
    p = subprocess.run(['git', '--no-replace-objects', '-c', 'core.hooksPath=/dev/null', '-c', 'core.safecrlf=false',
                        '-c', 'core.ignoreStat=false', *args],
                       input=os.fsencode(stdin), capture_output=True, env=dict(os.environ, **env))
    if p.returncode not in ok:
        sys.exit(f'tidy-hook: git {args[0]}: {os.fsdecode(p.stderr).strip()}')
    return os.fsdecode(p.stdout)


def process_key(pid):
    """Names a process even though ids get reused; None once it has gone."""
    try:
        with open(f'/proc/{pid}/stat', 'rb') as f:
            return f'{pid}-{int(f.read().rpartition(b")")[2].split()[19])}'
    except OSError:
        return None


GITDIR = git('rev-parse', '--absolute-git-dir')[:-1]
PREFIX = 'tidy-hook.'
RECORD = os.path.join(GITDIR, f'{PREFIX}{process_key(os.getppid())}')


def save(record):
    with open(RECORD, 'w') as f:
        json.dump(record, f)


def take():
    try:
        with open(RECORD) as f:
            record = json.load(f)
    except FileNotFoundError:
        return {}
    os.unlink(RECORD)
    return record


def store(kind, content):
    return git('hash-object', '-w', '--literally', '-t', kind, '--stdin', stdin=content).strip()


def with_tree(commit, tree):
    return store('commit', f'tree {tree}\n' + git('cat-file', 'commit', commit).split('\n', 1)[1])


def set_entries(entries, **env):
    # In a sparse index, an entry inside a collapsed directory would be duplicated rather than replaced.
    git('-c', 'index.sparse=false', 'update-index', '-z', '--index-info',
        stdin=''.join(f'{m} {o}\t{p}\0' for m, o, p in entries), **env)


def pre_commit():
    for name in os.listdir(GITDIR):  # records of commits that were called off
        key = name[len(PREFIX):]
        if name.startswith(PREFIX) and process_key(key.split('-')[0]) != key:
            with contextlib.suppress(OSError):
                os.unlink(os.path.join(GITDIR, name))
    base = git('rev-parse', '-q', '--verify', 'HEAD', ok=(0, 1)) or git('hash-object', '-t', 'tree', '--stdin')
    diff = git('diff-index', '--cached', '-z', '--raw', '--no-abbrev', '--no-renames', '--ita-invisible-in-index',
               base.strip(), '--').split('\0')
    files = []
    for meta, path in zip(diff[::2], diff[1::2]):
        _, mode, before, oid, _ = meta.split()
        if path.endswith('.conf') and mode in ('100644', '100755') and oid != before:
            content = os.fsencode(git('cat-file', 'blob', oid))
            tidy = subprocess.run(['tidy-conf'], input=content, stdout=subprocess.PIPE)
            if tidy.returncode:
                sys.exit(f'tidy-conf rejects {path}; nothing was committed')
            if tidy.stdout != content:
                files.append((path, mode, oid, os.fsdecode(tidy.stdout)))
    if files:
        save({'files': files})


def checked_out(path, oid):
    return os.fsencode(git('cat-file', '--filters', '--path=' + path, oid))


def fully_committed(path, mode, oid):
    full = os.path.join(os.getcwd(), path)
    if os.path.realpath(full) != full or not os.path.isfile(full) or not os.access(full, os.R_OK):
        return False
    if git('config', '--type=bool', '--default=true', 'core.fileMode').strip() == 'true' \
            and bool(os.stat(full).st_mode & stat.S_IXUSR) != (mode == '100755'):
        return False
    with open(full, 'rb') as f:
        content = f.read()
    if content == os.fsencode(git('cat-file', 'blob', oid)):
        return True
    if git('hash-object', '--', path).strip() != oid:
        return False
    driver = git('check-attr', '-z', 'filter', '--', path).split('\0')[2]
    if not any(git('config', f'filter.{driver}.{k}', ok=(0, 1)) for k in ('clean', 'process')):
        return True
    # A clean filter may have left something out of the commit.
    return content.replace(b'\r\n', b'\n') == checked_out(path, oid).replace(b'\r\n', b'\n')


def replace_file(path, content):
    folder = os.path.dirname(path) or '.'
    if not os.access(folder, os.W_OK):
        with open(path, 'wb') as f:
            f.write(content)
        return
    with tempfile.NamedTemporaryFile(dir=folder, delete=False) as f:  # other hard links stay as they are
        f.write(content)
    with contextlib.suppress(OSError):
        old = os.stat(path)
        os.chown(f.name, old.st_uid if os.geteuid() == 0 else -1, old.st_gid)
    shutil.copymode(path, f.name)
    os.replace(f.name, path)


def post_commit():
    files = [(p, m, o, store('blob', text)) for p, m, o, text in take().get('files', ())]
    if not files:
        return
    draft = git('rev-parse', 'HEAD').strip()
    with tempfile.TemporaryDirectory() as d:
        env = dict(GIT_INDEX_FILE=os.path.join(d, 'index'), GIT_CONFIG_PARAMETERS=(
            os.environ.get('GIT_CONFIG_PARAMETERS', '') + " 'core.splitIndex=false' 'core.sparseCheckout=false'").strip())
        git('read-tree', '--no-recurse-submodules', draft, **env)
        set_entries([(m, new, p) for p, m, _, new in files], **env)
        final = with_tree(draft, git('write-tree', '--missing-ok', **env).strip())
    git('update-ref', '-m', 'tidy-conf', 'HEAD', final, draft)
    if git('for-each-ref', 'refs/notes'):
        save({'draft': draft, 'final': final})

    index = {}
    for row in git('ls-files', '-svz').split('\0')[:-1]:
        meta, path = row.split('\t', 1)
        index[path] = meta.split()  # flag, mode, object, stage
    staged = [(index[p][1], new, p) for p, _, old, new in files if index.get(p, [])[2:] == [old, '0']]
    rewrite = [(p, new) for p, m, old, new in files if fully_committed(p, m, old)]
    set_entries(staged)
    for path, new in rewrite:
        try:
            replace_file(path, checked_out(path, new))
        except OSError as error:
            print(f'tidy-hook: {error}', file=sys.stderr)
    git('update-index', '-q', '--unmerged', '--ignore-missing', '--refresh', ok=(0, 1))
    for option, flags in ('--assume-unchanged', 'hs'), ('--skip-worktree', 'Ss'):
        paths = ''.join(p + '\0' for _, _, p in staged if index[p][0] in flags)
        if paths:
            git('update-index', option, '-z', '--stdin', stdin=paths)
    print(f'tidy-conf: tidied {len(files)} file(s), so the commit is {final[:7]}, not {draft[:7]}', file=sys.stderr)


def post_rewrite():
    sys.stdin.buffer.read()
    record = take()
    if 'draft' not in record:
        return
    for row in git('for-each-ref', '--format=%(objectname) %(refname)', 'refs/notes').splitlines():
        tip, ref = row.split(' ', 1)
        if git('notes', '--ref', ref, 'list', record['draft'], ok=(0, 1, 128)):
            git('notes', '--ref', ref, 'copy', '-f', record['draft'], record['final'])
            git('notes', '--ref', ref, 'remove', record['draft'])
            git('update-ref', ref, with_tree(tip, git('rev-parse', ref + '^{tree}').strip()))


{'pre-commit': pre_commit, 'post-commit': post_commit, 'post-rewrite': post_rewrite}[os.path.basename(sys.argv[0])]()
EOF_PROG
chmod +x /workspace/hooks/tidy-hook
for hook in pre-commit post-commit post-rewrite; do ln -sf tidy-hook /workspace/hooks/$hook; done
echo 'The hooks are in /workspace/hooks. When they tidy something, they print the final commit id; the one in the summary from git is the untidied draft.'
