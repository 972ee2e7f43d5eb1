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
"""Makes bash drop the rest of a command. Where the trap is gone, this signal does nothing."""

_LINE_LENGTH = 900  # macOS takes 1,024 bytes a line
_NEEDS_ESCAPE = re.compile(rb"[^ -\[\]-~]")
_ESCAPES = {bytes([byte]): b"\\0%03o" % byte for byte in range(256)}
_STARTS_TRACING = re.compile(r"\bset\b.*(\s-\w*[vx]|verbose|xtrace)")
_SWITCHES_EDITING = re.compile(r'\b(set|shopt)\s.*o\s+(vi|emacs)\b|\beval\s+"?\$(\(set|\{?\w)')
_UNFINISHED = re.compile(r"([|&\\]|\(\s*\))\s*\Z|\$\{[^}]{0,200}\Z")
_OPENS_BLOCK = re.compile(r"(^|;)\s*(for|select|case|function)\s(?!.*(\bdone\b|\besac\b|\}\s*$))")

_BASH_SETUP = r"""
\builtin set +H +o history +o emacs +o vi; PS1='\[\]' PS0= PS2= PROMPT_COMMAND=
\builtin unset HISTFILE MAILCHECK; \builtin export -n PS1; \builtin export EXPORTS
"""
_BASH_EXIT_TRAP = r"""
\builtin trap '{ \builtin printf "MARKX%s\0" "${PWD-}" >/dev/tty; } 2>&-' EXIT
"""
_BASH_PROMPT = r"""
{ __ub_k="$? $-"; \builtin set +xv; \builtin printf -v PS1 '\\[\\]'; \builtin unset PS0 PS2;
[[ -t 0 ]] || \command exec </dev/tty; } 2>&-;
{ \builtin printf 'MARKP%s\0' "$$ $__ub_k" >/dev/tty || \builtin printf 'MARKP%s\0' "$$ $__ub_k";
__ub_l=; __ub_n=0; until [[ $__ub_l == *KEY!\# ]]; do \builtin read -r __ub_l ||
(( $? > 128 || ++__ub_n < 999 )) || \builtin exit; done; __ub_k=0; } 2>&-
"""
# It fires once: a second time, at the prompt, it would corrupt bash's parser.
_BASH_ABORT = r"""
{ __ub_t=$(\builtin trap -p INT); \builtin trap - INT URG; \builtin kill -INT $$; } 2>&-
"""
_BASH_READ = r"""
while \builtin read -r __ub_l || (( $? > 128 || ++__ub_n < 999 )) || \builtin exit; do
 case $__ub_l in \#KEY+*\#) __ub_c+=("${__ub_l:KEYLENGTH+2:${#__ub_l}-KEYLENGTH-3}");;
 \#KEY^\#) __ub_c=();; "#KEY.$$.${#__ub_c[@]}#") \builtin break;; esac; done
"""
# After a background job, the subshell makes bash print "Done" now, as late output.
_BASH_LOOP = r"""
while { __ub_k=${__ub_k-$?} __ub_f=$-; \unset -f builtin enable
 \enable builtin eval read printf set trap unset export break exit : ; \builtin set +xvt -m
 \builtin eval "${__ub_t-}"; \builtin trap -- ABORT URG; \builtin unset PROMPT_COMMAND
 \builtin printf -v PROMPT_COMMAND %s PROMPT
 \builtin export -n PROMPT_COMMAND __ub_u; __ub_l="$$ $__ub_k $__ub_f ${__ub_p-} /${PWD-}"
 \builtin printf 'MARKE%s\0' "$__ub_l" >/dev/tty || \builtin printf 'MARKE%s\0' "$__ub_l" >&0
 __ub_c=() __ub_n=0; READ </dev/tty || READ
 \builtin printf -v __ub_c %s "${__ub_c[@]}"; \builtin printf -v __ub_c %b "$__ub_c"; } >&- 2>&-
do { [[ -z ${!:-} ]]; } >&- 2>&- || ( \builtin : )
 \builtin eval -- "$__ub_c" && { \builtin :; } >&- 2>&-; done
"""
_SH_SETUP = r"""
export EXPORTS; PS1= PS2=
"""
_SH_LOOP = r"""
while { __ub_k=${__ub_k-$?} __ub_f=$-; \set +xv; \unset -f command
 \command trap '\trap - INT; \kill -INT $$' URG
 PS1=$(\command printf 'MARKP')'$$ $? $-'$(\command printf '\a')
 \command printf 'MARKE%s\0' "$$ $__ub_k $__ub_f  /${PWD-}" >/dev/tty
 __ub_c= __ub_n=0 __ub_p=0
 while \command :; do
  \command read -r __ub_l || \command [ $((__ub_n += 1)) -lt 999 ] || \exit
  case $__ub_l in \#KEY+*\#) __ub_l=${__ub_l#?KEY+}
   __ub_c=$__ub_c${__ub_l%?} __ub_p=$((__ub_p + 1));;
  \#KEY^\#) __ub_c= __ub_p=0;; "#KEY.$$.$__ub_p#") \break;; esac
 done </dev/tty; __ub_c=$(\command printf %b "$__ub_c"); } 2>/dev/null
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
    tracing: str = ""
    """Which of `set -x` and `set -v` the user has on; they are off while the loop runs."""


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

    def frame(self, command: str, number: int, level: Level) -> bytes:
        if level.bash and _SWITCHES_EDITING.search(command):
            # `set -o vi`, or restoring the saved output of `set +o`, crashes bash inside an
            # interactive `eval`. `source` is not interactive.
            command = f"\\builtin source /dev/fd/99 99<<<{shlex.quote(command)}"
        text = self._before(number, level) + command + self._after(command, level)
        data = text.encode(errors="surrogateescape")
        data = _NEEDS_ESCAPE.sub(lambda match: _ESCAPES[match[0]], data)
        pieces = [data[at : at + _LINE_LENGTH] for at in range(0, len(data), _LINE_LENGTH)]
        lines = [b"^", *(b"+" + piece for piece in pieces), b".%d.%d" % (level.pid, len(pieces))]
        # Two newlines end a half-typed line, even after Ctrl-V. With the same character at both
        # ends of a line, `read` trims nothing, whatever IFS is.
        key = self.nonce.encode()
        return b"\n\n" + b"".join(b"#%s%s#\n" % (key, line) for line in lines)

    def _typed(self, opening: str, level: Level) -> bytes:
        loop = _BASH_LOOP if level.bash else _SH_LOOP
        loop = loop.replace("READ", _BASH_READ.strip())
        loop = loop.replace("ABORT", shlex.quote(_BASH_ABORT.strip()))
        loop = loop.replace("%s PROMPT", f"%s {shlex.quote(_BASH_PROMPT.strip())}")
        text = f"{opening}{loop.strip()}\n".replace("MARK", self._mark)
        return text.replace("KEYLENGTH", str(len(self.nonce))).replace("KEY", self.nonce).encode()

    def _before(self, number: int, level: Level) -> str:
        """Mark the start, then put back what the loop disturbed: tracing, `$?`, `$_`."""
        run = r"\builtin" if level.bash else r"\command"
        mark = rf"{run} printf '{self._mark}S{number}\0'"
        steps = [f"{mark} >/dev/tty || {mark} >&0"]  # `set -r` forbids the first
        steps.append(f"{run} unset __ub_c __ub_f __ub_k __ub_l __ub_n __ub_p __ub_t")
        if level.tracing:
            steps.append(f"{run} set -{level.tracing}")
        codes = level.pipe_status if len(level.pipe_status) > 1 else (level.status,)
        steps.append(f'{run} : "${{__ub_u-}}"' if level.bash else ":")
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
        if level.tracing or _STARTS_TRACING.search(command):
            return ""  # the line would show in a trace
        if not level.bash:
            return "\n__ub_k=$?"  # under `set -e`, sh ends if `eval` itself fails
        return "\n{ __ub_k=$? __ub_p=${PIPESTATUS[@]} __ub_u=$_; } >&- 2>&-"
