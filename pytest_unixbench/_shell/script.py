"""The shell code that we type, and the markers that it prints.

Each shell runs one loop: report the last command's end, read the next command from the terminal
as escaped lines, evaluate it. The loop is parsed once and uses no function, so aliases, prompts,
history and line editing never touch it. Lines without the key, such as typing that no program
read, are thrown away. If the loop is broken (Ctrl-C does that), the prompt says so and we type
it again.

A frame's lines are comments, so a prompt that gets them runs nothing. Its last line names the
shell and counts the lines, so no other shell runs it, and none runs a part of it.
"""

import re
import secrets
import shlex
from dataclasses import dataclass

ENVIRONMENT = {
    "TERM": "linux",  # the terminal that pyte emulates
    "PAGER": "cat",
    "GIT_PAGER": "cat",
    "MANPAGER": "cat",
}
COMMAND = ("bash", "--noprofile", "--norc", "--noediting", "+H", "+o", "history", "-i")
ABORT = "SIGURG"
"""Makes the shell drop the rest of a command. Its trap removes itself, which shows that it ran.
Where the trap is gone, this signal does nothing."""

_LINE_LENGTH = 900  # macOS takes 1,024 bytes a line
_NEEDS_ESCAPE = re.compile(rb"[^ -\[\]-~]")
_ESCAPES = {bytes([byte]): b"\\0%03o" % byte for byte in range(256)}
_STARTS_TRACING = re.compile(r"\bset\b.*(\s-\w*[avx]|verbose|xtrace|allexport)")
_SWITCHES_EDITING = re.compile(r'\b(set|shopt)\s.*o\s+(vi|emacs)\b|\beval\s+"?\$(\(set|\{?\w)')
_UNFINISHED = re.compile(r"([|&\\]|\(\s*\))\s*\Z|\$\{[^}]{0,200}\Z")
_OPENS_BLOCK = re.compile(
    r"(^|[;&|])\s*(for|select|case|function)\s(?!.*(\bdone\b|\besac\b|\}\s*$))"
)

_BASH_SETUP = r"""
\builtin set +H +o history +o emacs +o vi; PS1='\[\]' PS0= PS2= PROMPT_COMMAND=
\builtin unset HISTFILE MAILCHECK; \builtin export -n PS1; \builtin export EXPORTS
"""
_BASH_EXIT_TRAP = r"""
\builtin trap '{ \builtin printf "MARKX%s\0" "${PWD-}" >/dev/tty; } 2>&-' EXIT
"""
# A job forked just before an interrupt can take the terminal after it. The subshell wins it back.
_BASH_PROMPT = r"""
{ __ub_k="$? $-"; \builtin set +xv; \builtin printf -v PS1 '\\[\\]'; \builtin unset PS0 PS2;
[[ -t 0 ]] || \command exec </dev/tty; } 2>&-;
{ \builtin printf 'MARKP%s\0' "$$ $__ub_k" >/dev/tty || \builtin printf 'MARKP%s\0' "$$ $__ub_k";
__ub_l=; __ub_n=0; until [[ $__ub_l == *KEY!\# ]]; do \builtin read -r __ub_l ||
(( $? > 128 || ++__ub_n < 999 )) || { (( __ub_n == 999 )) && ( \builtin : ); } || \builtin exit
done; __ub_k=0; } 2>&-
"""
# It fires once: a second time, at the prompt, it would corrupt bash's parser. The last
# command is where bash notices the signal, before it goes back to opening a pipe.
_BASH_ABORT = r"""
{ __ub_t=$(\builtin trap -p INT); \builtin trap - INT URG; \builtin kill -INT "$$"
\builtin :; } 2>&-
"""
# One turn on standard input. The hooks are mended after the end marker, while the caller is busy
# with the result. After a background job, the subshell makes bash print "Done" now, as late output.
# After `stty -icanon min 0`, every read looks like the terminal's end. There is no `name=(...)`:
# a Ctrl-C in one leaves bash reading commands from between the brackets, and at their end it exits.
_BASH_TURN = r"""
{ \builtin printf 'MARKE%s\0' "$$ $__ub_k $__ub_f ${__ub_p-} /${PWD-}" >&0
 [[ ${PROMPT_COMMAND+${#PROMPT_COMMAND}}${PROMPT_COMMAND[1]+more} == HOOKLENGTH ]] || {
 \builtin unset PROMPT_COMMAND; \builtin printf -v PROMPT_COMMAND %s HOOK
 \builtin export -n PROMPT_COMMAND; }; \builtin trap -- ABORT URG
 \builtin unset __ub_c; __ub_c[0]= __ub_n=0
 while \builtin read -r __ub_l || (( $? > 128 || ++__ub_n < 999 )) ||
  { (( __ub_n == 999 )) && \builtin command -p stty icanon; } || \builtin exit; do
  case $__ub_l in \#KEY=$$.*\#) __ub_l=${__ub_l#*.}; __ub_c=${__ub_l%??}; \builtin break;;
  \#KEY+*\#) __ub_c[${#__ub_c[@]}]=${__ub_l:KEYLENGTH+2:${#__ub_l}-KEYLENGTH-3};;
  *\#KEY^\#) \builtin unset __ub_c; __ub_c[0]=;;
  "#KEY.$$.$((${#__ub_c[@]} - 1))"?\#) \builtin break;; esac; done
 [[ -z ${!:-} ]] || { ( \builtin : ) 2>&-; } 2>&0
 [[ $__ub_l == *D\# ]] || \builtin printf 'MARKS\0' >&0; \builtin :; }
"""
# With its output closed, `trap -p` fails if there is a trap. `set -r` forbids `<>`. The last
# expansion forgets the command, and the empty `for` keeps `set -e` away without being traced.
_BASH_LOOP = r"""
while { __ub_k=${__ub_k-$?} __ub_f=$-; \unset -f builtin enable
 \enable builtin eval read printf set trap unset break exit kill : ; \builtin set +xvt -m
 [[ -z ${__ub_t-} ]] || \builtin eval "$__ub_t"; \builtin trap -p DEBUG || __ub_f+=D
 [[ -c /dev/tty ]] && TURN <>/dev/tty || TURN
 \builtin printf -v __ub_c %s "${__ub_c[@]}"; \builtin printf -v __ub_c %b "$__ub_c"
 \builtin unset __ub_f __ub_k __ub_l __ub_n __ub_p __ub_t; \builtin : "${__ub_u-}"; } >&- 2>&-
do \builtin eval -- "$__ub_c${$:__ub_c=0:0}" && for __ub_c in; do :; done; done
"""
_SH_SETUP = r"""
export EXPORTS; PS1= PS2=
"""
_SH_LOOP = r"""
while { __ub_k=${__ub_k-$?} __ub_f=$-; \set +xv; \unset -f command
 \command trap '\trap - INT URG; \command kill -INT "$$"' URG
 PS1=$(\command printf 'MARKP')'$$ $? $-'$(\command printf '\a')
 \command printf 'MARKE%s\0' "$$ $__ub_k $__ub_f  /${PWD-}" >/dev/tty
 __ub_c= __ub_n=0 __ub_p=0
 while \command :; do
  \command read -r __ub_l || \command [ $((__ub_n += 1)) -lt 999 ] || \exit
  case $__ub_l in \#KEY+*\#) __ub_l=${__ub_l#?KEY+}
   __ub_c=$__ub_c${__ub_l%?} __ub_p=$((__ub_p + 1));;
  *\#KEY^\#) __ub_c= __ub_p=0;; "#KEY.$$.$__ub_p.#") \break;; esac
 done </dev/tty; __ub_c=$(\command printf %b "$__ub_c"); \unset __ub_k
 \command printf 'MARKS\0' >/dev/tty; } 2>/dev/null
do \command eval "$__ub_c"; done
"""


@dataclass
class Level:
    """A shell on the terminal: the first one, or one nested in it."""

    pid: int
    identity: str = ""
    bash: bool = True
    tty: str = ""
    """Its terminal, if a relay such as sudo gave it one of its own."""
    looping: bool = False
    """It is running our loop, rather than sitting at its prompt."""
    status: int = 0
    pipe_status: tuple[int, ...] = ()
    flags: str = ""
    """The user's `set -a`, `-v` and `-x`, and D for a DEBUG trap."""


class Script:
    def __init__(self) -> None:
        # No lower-case letters, which `stty olcuc` would change.
        self.nonce = secrets.token_hex(6).upper()
        self.marker = f"\x1b]{self.nonce}".encode()
        # Spelled out, so that `set` or `trap -p` never prints a live marker.
        self._mark = f"\\033]{self.nonce}"

    def start(self, level: Level, first: bool) -> bytes:
        setup = _BASH_SETUP if level.bash else _SH_SETUP
        exports = " ".join(f"{name}={value}" for name, value in ENVIRONMENT.items())
        if first:
            setup += _BASH_EXIT_TRAP
        return self._typed(setup.lstrip().replace("EXPORTS", exports), level)

    def resume(self, level: Level) -> bytes:
        """Start the loop again from the prompt."""
        release = f"\n\n#{self.nonce}!#\n" if level.bash else "\n"
        return release.encode() + self._typed("", level)

    def frame(self, command: str, level: Level, after_typing: bool = True) -> bytes:
        if level.bash and _SWITCHES_EDITING.search(command):
            # `set -o vi`, or restoring the saved output of `set +o`, crashes bash inside an
            # interactive `eval`. `source` is not interactive. The `for` is as in the loop.
            command = f"\\builtin source /dev/fd/99 99<<<{shlex.quote(command)}"
            command += " && for __ub_c in; do :; done"
        text = self._before(level) + command + self._after(command, level)
        data = text.encode(errors="surrogateescape")
        data = _NEEDS_ESCAPE.sub(lambda match: _ESCAPES[match[0]], data)
        pieces = [data[at : at + _LINE_LENGTH] for at in range(0, len(data), _LINE_LENGTH)]
        flag = b"D" if "D" in level.flags else b"."
        # The first line also ends a half-typed one. With the same character at both ends of a
        # line, `read` trims nothing, whatever IFS is.
        lines = [b"^", *(b"+" + piece for piece in pieces)]
        lines.append(b".%d.%d%s" % (level.pid, len(pieces), flag))
        if level.bash and len(pieces) == 1:  # the usual case, and each `read` is dear
            lines[after_typing:] = [b"=%d.%s%s" % (level.pid, data, flag)]
        key = self.nonce.encode()
        # With a Ctrl-C on its way, sh's `read` takes one byte and leaves the rest to the prompt.
        spare = b"" if level.bash else b"#"
        return spare + b"".join([b"#%s%s#\n" % (key, line) for line in lines])

    def _typed(self, opening: str, level: Level) -> bytes:
        loop = _BASH_LOOP if level.bash else _SH_LOOP
        loop = loop.replace("TURN", _BASH_TURN.strip())
        loop = loop.replace("ABORT", shlex.quote(_BASH_ABORT.strip()))
        hook = self._filled(_BASH_PROMPT.strip())
        loop = loop.replace("HOOKLENGTH", str(len(hook))).replace("HOOK", shlex.quote(hook))
        return self._filled(f"{opening}{loop.strip()}\n").encode()

    def _filled(self, code: str) -> str:
        code = code.replace("MARK", self._mark).replace("KEYLENGTH", str(len(self.nonce)))
        return code.replace("KEY", self.nonce)

    def _before(self, level: Level) -> str:
        """Put back what the loop disturbed: tracing, `$?`, PIPESTATUS, `$_`."""
        codes = level.pipe_status if len(level.pipe_status) > 1 else (level.status,)
        if codes == (0,) and not level.flags:
            return ""
        run = r"\builtin" if level.bash else r"\command"
        steps = [f"{run} unset __ub_c"]
        if "D" in level.flags:  # the trap fires once for our `eval`, so the start is marked here
            mark = rf"{run} printf '{self._mark}S\0'"
            steps.append(f"{mark} >/dev/tty || {mark} >&0")
        if options := level.flags.replace("D", ""):
            steps.append(f"{run} set -{options}")
        steps.append(f'{run} : "${{__ub_u-}}"')
        if codes != (0,):
            steps.append("|".join(f"({run} exit {code})" for code in codes))
        if level.status:
            steps[-1] += f" && {run} :"  # keeps `set -e` and ERR traps out of it
        silence = ">&- 2>&-" if level.bash else "2>/dev/null"
        return f"{{ {'; '.join(steps)}; }} {silence}\n"

    def _after(self, command: str, level: Level) -> str:
        """`eval` overwrites PIPESTATUS and `$_`, so save them inside it, where that is safe."""
        last_line = command.rstrip().rpartition("\n")[2]
        if "<<" in command or "#" in last_line:
            return ""
        if _UNFINISHED.search(last_line) or _OPENS_BLOCK.search(last_line[-1000:]):
            return ""  # the line would complete what should be a syntax error
        if level.flags.strip("D") or _STARTS_TRACING.search(command):
            return ""  # the line would show in a trace, or in the environment
        if not level.bash:
            return "\n__ub_k=$?"  # under `set -e`, sh ends if `eval` itself fails
        return "\n{ __ub_k=$? __ub_p=${PIPESTATUS[@]} __ub_u=$_; } >&- 2>&-"
