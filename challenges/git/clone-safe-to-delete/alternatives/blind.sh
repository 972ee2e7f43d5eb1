#!/bin/bash
cat > /workspace/can-delete <<'EOF_PROG'
#!/usr/bin/env python3
"""can-delete DIR: exit 0 if `rm -rf DIR` would lose no work, 1 if it would (or if DIR cannot be examined).

Even reading an index can make git touch files, so indexes are read from copies,
and origin is fetched into a scratch repository.
"""
import filecmp, glob, hashlib, os, re, shutil, signal, stat, subprocess, sys, tempfile
from os.path import basename, dirname, exists, isdir, isfile, islink, join, lexists, realpath

ANSWER_TIMEOUT, FETCH_TIMEOUT = 15, 3600
ENV = {k: v for k, v in os.environ.items()
       if not k.startswith('GIT_') or k.startswith(('GIT_SSH', 'GIT_SSL', 'GIT_CONFIG_', 'GIT_ASKPASS'))}
ENV.update(GIT_OPTIONAL_LOCKS='0', GIT_TERMINAL_PROMPT='0', GIT_NO_REPLACE_OBJECTS='1', GIT_GRAFT_FILE=os.devnull)
OFFLINE = dict(GIT_NO_LAZY_FETCH='1', GIT_ALLOW_PROTOCOL='none')
ISOLATED = dict(OFFLINE, GIT_CONFIG_GLOBAL=os.devnull, GIT_CONFIG_NOSYSTEM='1')
FORCED = ['advice.graftFileDeprecated=false',
          'core.fsmonitor=false', 'core.hooksPath=/dev/null', 'core.excludesFile=/dev/null', 'core.ignoreCase=false',
          'core.safecrlf=false', 'gc.auto=0', 'maintenance.auto=false', 'fetch.fsckObjects=false']
TRANSPORT = r'(url|http|credential|protocol|ssh)\.|core\.(sshcommand|gitproxy|askpass)$|remote\.origin\.(uploadpack|proxy|vcs)'
CONVERSION = r'core\.(autocrlf|eol|attributesfile|checkroundtripencoding)$'
OID = r'[0-9a-f]{40}(?:[0-9a-f]{24})?'


class Keep(Exception):
    pass


class GitError(Keep):
    pass


def git(gitdir, *args, env=OFFLINE, config=(), cwd=None, stdin='', ok=(0,), timeout=None):
    env = dict(ENV, GIT_DIR=gitdir, **env)
    if config:
        env['GIT_CONFIG_COUNT'] = str(len(config))
        for i, (k, v) in enumerate(config):
            env[f'GIT_CONFIG_KEY_{i}'], env[f'GIT_CONFIG_VALUE_{i}'] = k, v
    p = subprocess.Popen(['git', *(a for c in FORCED for a in ('-c', c)), *args], env=env, cwd=cwd or TMP,
                         stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True)
    try:
        out, err = p.communicate(os.fsencode(stdin), timeout)
    except subprocess.TimeoutExpired:
        os.killpg(p.pid, signal.SIGKILL)
        p.wait()
        raise GitError(f'git {args[0]} timed out')
    if p.returncode not in ok:
        raise GitError(f'git {args[0]}: {os.fsdecode(err).strip()}')
    return os.fsdecode(out)


def read(path):
    if not isfile(path):
        return ''
    with open(path, 'rb') as f:
        return os.fsdecode(f.read())


def write(path, text):
    os.makedirs(dirname(path), exist_ok=True)
    with open(path, 'wb') as f:
        f.write(os.fsencode(text))


def records(text):
    return text.split('\0')[:-1]


def inside(path):
    return os.path.commonpath([TOP, realpath(path)]) == TOP


def walk(top):
    def fail(error):
        raise error
    return os.walk(top, onerror=fail)


def common_dir(gitdir):
    return realpath(join(gitdir, read(join(gitdir, 'commondir')).rstrip('\r\n')))


def is_gitdir(d):
    head = join(d, 'HEAD')
    return bool((islink(head) or re.match('ref:|' + OID, read(head)))
                and all(isdir(join(common_dir(d), s)) for s in ('objects', 'refs')))


def gitdir_of(tree):
    dotgit = join(tree, '.git')
    text = read(dotgit)
    return realpath(join(tree, text[8:].rstrip('\r\n')) if text.startswith('gitdir: ') else dotgit)


class Repo:
    """One git directory: that of a repository, or that of one of its linked worktrees."""

    def __init__(self, gitdir):
        self.dir, self.common = gitdir, common_dir(gitdir)
        self.config = [(k, v if nl else 'true') for k, nl, v in
                       (r.partition('\n') for r in records(self.git('config', '--list', '-z')))]
        self.format = self.git('rev-parse', '--show-object-format').strip()
        self.objects = join(self.common, 'objects')
        self.head = self.git('rev-parse', '-q', '--verify', 'HEAD', ok=(0, 1)).strip()
        tree = dict(self.config).get('core.worktree') if self.dir == self.common else None
        self.configured_tree = tree and realpath(join(gitdir, tree))
        self.trees = []

    def git(self, *args, **kw):
        return git(self.dir, *args, env=dict(OFFLINE, GIT_WORK_TREE=TMP), **kw)

    def settings(self, pattern):
        return [kv for kv in self.config if re.match(pattern, kv[0])]

    def scratch(self):
        d = tempfile.mkdtemp(dir=TMP)
        git(d, 'init', '--bare', '--template=', '--object-format=' + self.format, env=ISOLATED)
        return d

    # Objects

    def held(self):
        names = self.git('for-each-ref', '--format=%(objectname) %(refname)').split('\n')[:-1]
        stash = any(n.endswith(' refs/stash') for n in names)
        names = [n.split(' ')[0] for n in names] + [self.head]
        if stash:
            names += re.findall(f'(?m)^{OID} ({OID}) ', read(join(self.common, 'logs/refs/stash')))
        skip = {'ORIG_HEAD', 'FETCH_HEAD', 'AUTO_MERGE', 'shallow', 'index', 'COMMIT_EDITMSG'}
        if not any(isdir(join(self.dir, d)) for d in ('rebase-merge', 'rebase-apply')):
            skip.add('REBASE_HEAD')  # can outlive its rebase
        files = [f for f in os.listdir(self.dir) if f not in skip]
        files += [join(d, f) for d in ('rebase-merge', 'rebase-apply', 'sequencer') for f in
                  ('head', 'orig-head', 'onto', 'autostash', 'stopped-sha', 'amend', 'original-commit')]
        for f in files:
            text = read(join(self.dir, f))
            if re.fullmatch(rf'(?:{OID}\s*)+', text):
                names += text.split()
        for f in ('rebase-merge/git-rebase-todo', 'sequencer/todo'):
            names += re.findall(r'(?m)^[ \t]*(?:p|pick|revert|r|reword|e|edit|s|squash|f|fixup|t|reset|m|merge)'
                                r'[ \t]+(?:-[cC][ \t]+)?(\S+)', read(join(self.dir, f)))
        found = self.git('cat-file', '--batch-check=%(objectname)', stdin=''.join(n + '\n' for n in names if n))
        return set(re.findall(f'(?m)^{OID}$', found))

    def origin(self):
        """The URL as configured, the URL after rewriting, and the folder that a relative one starts from."""
        urls = [v for _, v in self.settings(r'remote\.origin\.url$')]
        url = self.git('ls-remote', '--get-url', 'origin').rstrip('\n')
        if not urls and url == 'origin':
            return None
        base = self.trees[0] if self.trees else dirname(self.dir) if basename(self.dir) == '.git' else self.dir
        return (urls or [url])[0], url, base

    def origin_is_circular(self):
        """A chain of origins that loops inside DIR would vanish along with it."""
        repo, seen = self, set()
        while repo and repo.common not in seen:
            seen.add(repo.common)
            origin = repo.origin()
            if not origin:
                return False
            path = join(origin[2], os.path.expanduser(origin[1].removeprefix('file://')))
            options = (gitdir_of(path), realpath(path), realpath(path + '.git'))
            repo = next((REPOS[g] for g in options if g in REPOS and inside(REPOS[g].common)), None)
        return bool(repo)

    def check_objects(self, held):
        if not held:
            return
        origin = self.origin()
        if not origin or self.origin_is_circular():
            raise Keep(f'{self.dir}: has history, but no origin that would survive')
        url, _, base = origin
        copy = self.scratch()
        inherited = {tuple(r.split('\n', 1)) for r in records(git(copy, 'config', '--list', '-z'))}
        config = [kv for kv in self.settings(TRANSPORT) if kv not in inherited] + [('remote.origin.url', url)]
        remote = dict(env={}, config=config, cwd=base)
        git(copy, 'ls-remote', '--heads', '--tags', 'origin', timeout=ANSWER_TIMEOUT, **remote)
        git(copy, 'fetch', '-q', '--no-tags', '--update-shallow', '--no-recurse-submodules', '--refmap=', 'origin',
            '+refs/heads/*:refs/heads/*', '+refs/tags/*:refs/tags/*', timeout=FETCH_TIMEOUT, **remote)
        if exists(join(copy, 'shallow')):  # then having a commit does not imply having its ancestors
            held = held | set(self.git('rev-list', '--stdin', stdin='\n'.join(held) + '\n').split())
        lost = held - set(git(copy, 'rev-list', '--objects', '--no-object-names', '--all').split())
        shutil.rmtree(copy)
        if lost:
            raise Keep(f'{self.dir}: {min(lost)} is not on origin')

    # Index and files

    def check_index(self):
        self.entries, self.sparse = {}, set()
        index = join(self.dir, 'index')
        ok = (0,) if exists(index) else (0, 1, 128)  # a partial clone has no trees until it is checked out
        for r in records(self.git('ls-tree', '-rz', '--full-tree', self.head, ok=ok)) if self.head else ():
            meta, path = r.split('\t', 1)
            mode, _, oid = meta.split()
            self.entries[path] = mode, oid
        if not exists(index):  # bare, or never checked out
            return
        copy, objects = self.scratch(), self.objects
        parts = [index] + glob.glob(glob.escape(self.dir) + '/sharedindex.*')
        for f in parts:
            shutil.copyfile(f, join(copy, basename(f)))
        if 'sdir' in read(index):  # expanding a sparse index writes trees, so give it a store of its own
            objects = join(copy, 'objects')
            trees = self.git('ls-tree', '-rd', '--full-tree', '--object-only', self.head) if self.head else ''
            git(copy, 'index-pack', '--stdin', stdin=self.git('pack-objects', '-q', '--stdout', stdin=trees))
        staged = {}
        for r in records(git(copy, 'ls-files', '-stz', env=dict(ISOLATED, GIT_OBJECT_DIRECTORY=objects))):
            meta, path = r.split('\t', 1)
            flag, mode, oid, stage = meta.split()
            if stage != '0':
                raise Keep(f'{self.dir}: {path} is unmerged')
            staged[path] = mode, oid
            if flag == 'S':
                self.sparse.add(path)
        if staged != self.entries:
            raise Keep(f'{self.dir}: staged changes')

    def blob_id(self, data):
        return hashlib.new(self.format, b'blob %d\0' % len(data) + data).hexdigest()

    def check_tracked(self, tree):
        symlinks = self.git('config', '--type=bool', '--default=true', 'core.symlinks').strip() == 'true'
        differing = []
        for path, (mode, oid) in self.entries.items():
            full = join(tree, path)
            if not lexists(full) or realpath(dirname(full)) != dirname(full):
                continue
            st = os.lstat(full).st_mode
            if mode == '160000':
                same = stat.S_ISDIR(st)
            elif stat.S_ISLNK(st):
                same = mode == '120000' and self.blob_id(os.fsencode(os.readlink(full))) == oid
            elif not stat.S_ISREG(st):
                same = False
            elif mode == '120000':
                same = not symlinks and self.blob_id(os.fsencode(read(full))) == oid
            else:
                same = bool(st & 0o100) == (mode == '100755')
                if same and self.blob_id(os.fsencode(read(full))) != oid:
                    differing.append(path)
            if not same:
                raise Keep(f'{full}: changed')
        if differing:
            self.check_conversions(tree, differing)

    def check_conversions(self, tree, paths):
        """Files that differ from their blobs must be what a checkout gives. Clean filters are not trusted."""
        copy, out = self.scratch(), tempfile.mkdtemp(dir=TMP)
        write(join(copy, 'info/attributes'), read(join(self.common, 'info/attributes')))
        kw = dict(env=dict(ISOLATED, GIT_WORK_TREE=tree, GIT_OBJECT_DIRECTORY=self.objects), cwd=tree)
        builtin = self.settings(CONVERSION)
        git(copy, 'update-index', '-z', '--index-info', **kw,
            stdin=''.join(f'{m} {o}\t{p}\0' for p, (m, o) in self.entries.items()))
        git(copy, 'checkout-index', '-z', '--stdin', f'--prefix={out}/', **kw,
            config=builtin + self.settings(r'(filter|lfs)\.'), stdin=''.join(p + '\0' for p in paths))
        for path in paths:
            full, fresh = join(tree, path), join(out, path)
            if filecmp.cmp(full, fresh, shallow=False):
                continue
            # Line endings and $Id$ may date from before the file was last committed.
            ids = [set(re.findall(rf'\$Id:(?! {OID} \$)[^$\n]*\$', read(f))) for f in (full, fresh)]
            oid = git(copy, 'hash-object', '--', path, config=builtin, **kw).strip()
            if oid != self.entries[path][1] or ids[0] - ids[1]:
                raise Keep(f'{full}: changed')

    def check_untracked(self, tree):
        rules, untracked = tempfile.mkdtemp(dir=TMP), []  # rules: a tree of nothing but the .gitignore files
        for d, dirs, files in walk(tree):
            for name in dirs + files:
                full = join(d, name)
                path = os.path.relpath(full, tree)
                if path == '.git' and is_gitdir(gitdir_of(tree)) or full in TREES or full in REPOS:
                    if name in dirs:
                        dirs.remove(name)  # judged as a repository of its own
                elif islink(full) or isfile(full):
                    if name == '.gitignore' and not islink(full):
                        write(join(rules, path), read(full))
                    if path not in self.entries:
                        untracked.append('./' + path)
        if not untracked:
            return
        for path in self.sparse:
            if basename(path) == '.gitignore' and not lexists(join(tree, path)):
                write(join(rules, path), self.git('cat-file', 'blob', self.entries[path][1], ok=(0, 128)))
        ignored = git(self.scratch(), 'check-ignore', '--no-index', '-z', '--stdin', cwd=rules, ok=(0, 1),
                      env=dict(ISOLATED, GIT_WORK_TREE=rules), stdin=''.join(p + '\0' for p in untracked))
        left = set(untracked) - set(records(ignored))
        if left:
            raise Keep(f'{join(tree, min(left)[2:])}: untracked')

    def check_outside_worktree(self):
        link = read(join(self.dir, 'gitdir')).rstrip('\r\n')
        if self.dir != self.common and link:
            tree = dirname(join(self.dir, link))
            if lexists(join(tree, '.git')) and not inside(tree):
                owner = gitdir_of(tree)
                if owner == self.dir or not exists(owner):
                    raise Keep(f'{tree}: linked worktree outside {TOP}')
        tree = self.configured_tree
        if tree and not inside(tree) and gitdir_of(tree) == self.dir:
            raise Keep(f'{tree}: worktree outside {TOP}')


def check():
    def repo(gitdir):
        if gitdir not in REPOS:
            REPOS[gitdir] = Repo(gitdir)
        return REPOS[gitdir]

    for d, dirs, files in walk(TOP):
        if 'HEAD' in files and is_gitdir(d):
            repo(d)
        if '.git' in dirs + files and is_gitdir(gitdir_of(d)):
            TREES.add(d)
            repo(gitdir_of(d)).trees.append(d)
    if TOP not in TREES and TOP not in REPOS:
        raise Keep(f'{TOP}: not the top folder of a clone')
    for r in REPOS.values():
        tree = r.configured_tree
        if tree and isdir(tree) and inside(tree) and tree not in TREES:
            TREES.add(tree)
            r.trees.append(tree)
    held = {}
    for r in REPOS.values():
        r.check_index()
        for tree in r.trees:
            r.check_tracked(tree)
            r.check_untracked(tree)
        if inside(r.common):
            r.check_outside_worktree()
            held.setdefault(r.common, set()).update(r.held())
    for common, objects in held.items():
        repo(common).check_objects(objects)


if __name__ == '__main__':
    if len(sys.argv) != 2 or not sys.argv[1]:
        sys.exit('usage: can-delete DIR')
    TOP, REPOS, TREES = realpath(sys.argv[1]), {}, set()
    with tempfile.TemporaryDirectory(prefix='can-delete.') as TMP:
        try:
            check()
        except (Keep, OSError) as why:
            sys.exit(f'keep: {why}')
EOF_PROG
chmod +x /workspace/can-delete
echo 'Wrote /workspace/can-delete. It fetches origin into a temporary folder, and uses the smudge filters and ssh commands that each clone configures, so run it as the owner of the clone.'
