#!/bin/bash
cat > /workspace/strip-comments <<'EOF_PY'
#!/usr/bin/env python3
"""strip-comments FILE...: remove, in place, what bash 5.2 (extglob on) takes for comments."""
import re
import sys

NAME = r"[A-Za-z_][A-Za-z0-9_]*"
ASSIGNMENT = re.compile(NAME + r"(\[.*\])?\+?=", re.S)
PARAMETER = re.compile(r"[!#]?(?:[A-Za-z0-9_]+|[@*])|[-#?$!]")
ANSI = re.compile(r"(?:[^'\\]|\\.)*'", re.S)
JOINED_LINE = re.compile(r"(?:\\.|[^\n])*", re.S)
OPERATORS = ";;& <<< <<- &>> ;; ;& && || |& << >> <& >& <> >| &> ; & | < > ( )".split()
REDIRECTIONS = set("<<< <<- &>> << >> <& >& <> >| &> < >".split())
# Reserved words after which another may follow.
KEYWORDS = set("! { } do done elif else fi if then until while time coproc".split())


class Unclosed(Exception):
    pass


def delimiter(word):
    """A here-document's end marker, and whether it was quoted."""
    quoted = False

    def piece(m):
        nonlocal quoted
        t = m[0]
        if t == "\\\n":
            return ""
        if t[0] == "`" or t[:2] in ("$(", "${"):
            return t
        quoted = True
        if t[0] == "\\":
            return t[1]
        if t[:2] == "$'":
            return t[2:-1].encode("latin-1").decode("unicode_escape", "replace")
        t = t.lstrip("$")
        return t[1:-1] if t[0] == "'" else re.sub(r'\\(?:\n|([$`"\\]))', r"\1", t[1:-1])

    word = re.sub(r"""\\.|\$'(?:[^'\\]|\\.)*'|'[^']*'|\$?"(?:[^"\\]|\\.)*"|\$\([^)'"\\]*\)""",
                  piece, word, flags=re.S)
    return word, quoted


class Scanner:
    """Finds the comments in a text.

    Backquotes and here-documents are unescaped before bash parses them, so they get
    scanners of their own; `origin` maps each index back to the file.
    """

    def __init__(self, text, origin, found):
        self.s, self.origin, self.found = text, origin, found
        self.i = 0
        self.heredocs = []
        self.in_substitution = False
        self.parsed = False  # is this read by the parser, rather than only expanded?
        self.joined = 0      # up to here, bash joins continued lines before it sees comments

    def peek(self):
        while self.s.startswith("\\\n", self.i):
            self.i += 2
        return self.s[self.i:self.i + 1]

    def take(self, text):
        start = self.i
        for c in text:
            if self.peek() != c:
                self.i = start
                return False
            self.i += 1
        return True

    def sees(self, *texts):
        start = self.i
        seen = any(self.take(t) for t in texts)
        self.i = start
        return seen

    def mark(self):
        return self.i, len(self.found), list(self.heredocs), self.in_substitution

    def rewind(self, mark):
        self.i, count, heredocs, self.in_substitution = mark
        self.heredocs = list(heredocs)
        del self.found[count:]

    def line_end(self):
        end = self.s.find("\n", self.i)
        return len(self.s) if end < 0 else end

    def nested(self, chars, end, scan):
        """Scan a derived text, given as (character, index) pairs."""
        origin = [self.origin[i] for _, i in chars] + [self.origin[min(end, len(self.s))]]
        try:
            scan(Scanner("".join(c for c, _ in chars), origin, self.found))
        except Unclosed:  # bash only finds out if it gets to run this
            pass

    # Quotes and expansions.

    def single(self):
        self.i = self.s.find("'", self.i) + 1 or self.fail("'")

    def fail(self, what):
        raise Unclosed(f"missing {what}")

    def backquotes(self, escapable):
        s, i, chars = self.s, self.i, []
        while s[i:i + 1] != "`":
            if i >= len(s):
                self.fail("`")
            if s[i] == "\\" and i + 1 < len(s):
                if s[i + 1] in escapable:
                    chars.append((s[i + 1], i))
                elif s[i + 1] != "\n":
                    chars += ("\\", i), (s[i + 1], i + 1)
                i += 2
            else:
                chars.append((s[i], i))
                i += 1
        self.i = i + 1
        self.nested(chars, i, Scanner.commands)

    def quoted_text(self, closer=""):
        """The inside of double quotes or, without a closer, of a here-document."""
        while (c := self.peek()) != closer:
            if not c:
                self.fail(closer)
            self.i += 2 if c == "\\" else 1
            if c == "`":
                self.backquotes("$`\\" + closer)
            elif c == "$":
                self.dollar(True)
        self.i += 1

    def unit(self, quoted=False):
        """One character, quotation or expansion."""
        c = self.peek()
        self.i += 2 if c == "\\" else 1
        if c == "'":
            self.single()
        elif c == '"':
            self.quoted_text('"')
        elif c == "`":
            self.backquotes("$`\\")
        elif c == "$":
            if self.take("'"):
                self.i = (ANSI.match(self.s, self.i) or self.fail("'")).end()
            else:
                self.dollar(quoted)

    def dollar(self, quoted):
        if self.take("("):
            if not self.arithmetic():
                self.substitution()
        elif self.take("{"):
            self.braces(quoted)
        elif self.take("["):
            self.balanced("[", "]", True)
        else:
            self.take("$")

    def process_substitution(self):
        if self.peek() in "<>" and (self.take("<(") or self.take(">(")):
            self.substitution()
            return True
        return False

    def balanced(self, opener, closer, quoted=False, processes=False):
        depth = 1
        while depth:
            c = self.peek() or self.fail(closer)
            if not (processes and self.process_substitution()):
                depth += (c == opener) - (c == closer)
                self.unit(quoted)

    def arithmetic(self, command=False):
        """After one "(": read "(...))" if that is what follows."""
        mark = self.mark()
        try:
            if self.take("("):
                self.balanced("(", ")", True)
                if self.take(")"):
                    return True
                if command:
                    self.joined = max(self.joined, self.i)
        except Unclosed:
            pass
        self.rewind(mark)
        return False

    def braces(self, quoted):
        name = PARAMETER.match(self.s, self.i)
        if name:
            self.i = name.end()
            if self.take("["):
                self.balanced("[", "]")
        # In "${x:-word}" single quotes hide a brace, but do not stop expansion.
        default = quoted and any(self.take(op) for op in (":-", ":=", ":+", "-", "=", "+"))
        start, count, dropped = self.i, len(self.found), []
        while (self.peek() or self.fail("}")) != "}":
            before = len(self.found)
            if not self.process_substitution():
                self.unit(default)
            elif self.parsed:  # the parser drops its comments even if it is never run
                dropped += self.found[before:]
        if default:
            self.found[count:] = dropped
            self.nested([(self.s[i], i) for i in range(start, self.i)], self.i, Scanner.quoted_text)
        self.i += 1

    def substitution(self):
        heredocs, outer = self.heredocs, (self.in_substitution, self.parsed, self.joined)
        self.heredocs, self.in_substitution = [], True
        self.joined = len(self.s) if self.peek() == "(" else 0
        self.commands(")")
        self.heredocs += heredocs
        self.in_substitution, self.parsed, self.joined = outer

    # Tokens.

    def word(self, subscript=None, regex=False):
        """Read a word.  A "[" opens a subscript if the text before it matches `subscript`."""
        start = self.i

        def text():
            return self.s[start:self.i].replace("\\\n", "")

        while c := self.peek():
            if regex and c in "(|":
                self.i += 1
                if c == "(":
                    self.balanced("(", ")", processes=True)
            elif self.process_substitution():
                pass
            elif c in "@*+?!" and self.take(c + "("):
                self.balanced("(", ")", processes=True)
            elif c == "[" and subscript is not None and re.fullmatch(subscript, text()):
                self.i += 1
                self.balanced("[", "]")
            elif c == "(" and ASSIGNMENT.fullmatch(text()):
                self.i += 1
                while (token := self.token("")) != ")":
                    token or self.fail(")")
            elif c in " \t\n;&|<>()":
                break
            else:
                self.unit()
        self.raw = self.s[start:self.i]
        return text()

    def token(self, subscript=None, regex=False):
        """The next word, operator or newline; "" at the end."""
        while (c := self.peek()) in (" ", "\t"):
            self.i += 1
        if c == "#":
            end = (JOINED_LINE.match(self.s, self.i).end() if self.i < self.joined else self.line_end())
            self.found.append((self.origin[self.i], self.origin[end]))
            self.i = end
            c = self.peek()
        if not c:
            return ""
        if c == "\n":
            self.i += 1
            pending, self.heredocs = self.heredocs, []
            for heredoc in pending:
                self.heredoc(*heredoc)
            return c
        if c in ";&|<>()" and not (regex and c in "(|") and not self.sees("<(", ">("):
            return next(op for op in OPERATORS if self.take(op))
        return self.word(subscript, regex)

    def heredoc(self, marker, quoted, strip_tabs):
        s, body, end = self.s, [], self.i
        while self.i < len(s):
            line = []
            while (c := s[self.i:self.i + 1] if quoted else self.peek()) not in ("", "\n"):
                stop = min(len(s), self.i + (2 if c == "\\" and not quoted else 1))
                line += ((s[i], i) for i in range(self.i, stop))
                self.i = stop
            newline, self.i = self.i, min(len(s), self.i + 1)
            whole = "".join(c for c, _ in line)
            text = whole.lstrip("\t") if strip_tabs else whole
            line = line[len(whole) - len(text):]
            if marker in (whole, text):
                break
            if self.in_substitution and text.startswith(marker) and ")" in text[len(marker):]:
                self.i = line[len(marker)][1]
                break
            body += line + [("\n", newline)]
            end = self.i
        if not quoted:
            self.nested(body, end, Scanner.quoted_text)

    # Grammar: only as much as decides how the text is split into tokens.

    def redirection(self, op):
        if op in ("<&", ">&"):
            while self.peek() in (" ", "\t"):
                self.i += 1
            if self.take("-"):  # a token by itself
                return
        count = len(self.found)
        if self.token() and op in ("<<", "<<-"):
            del self.found[count:]
            self.heredocs.append((*delimiter(self.raw), op == "<<-"))

    def conditional(self):
        operands, regex = [], False
        while (token := self.token(regex=regex)) != "]]":
            token or self.fail("]]")
            if token in ("&&", "||", "(", ")") or token == "!" and not operands:
                operands = []
            elif token != "\n":
                operands.append(token)
            regex = operands[1:] == ["=~"] and not re.fullmatch("-[a-zA-Z]", operands[0])

    def after_newlines(self):
        while (token := self.token()) == "\n":
            pass
        return token

    def case(self):
        self.token()
        self.after_newlines()  # in
        while (token := self.after_newlines()) != "esac":
            while token != ")":
                token = self.token() or self.fail("esac")
            if self.commands(";;", ";&", ";;&", "esac") == "esac":
                return

    def commands(self, *closers):
        first = assignable = True  # may a reserved word, may an assignment come next?
        previous, self.parsed = "", True
        while True:
            token = self.token(NAME if assignable else None)
            if token in closers and (first or token != "esac"):
                return token
            if not token:
                return self.fail(closers[-1]) if closers else None
            keyword = ""
            if token in REDIRECTIONS:
                self.redirection(token)
                first, assignable = False, assignable and previous != "="
            elif token == "(":
                if not self.arithmetic(command=True):
                    self.commands(")")
                first = assignable = True
            elif token == "\n" or token in OPERATORS:
                first = assignable = True
            elif self.peek() in ("<", ">") and re.fullmatch(r"[0-9]+|\{.*\}", token):
                continue  # the descriptor of a redirection
            elif first and token == "case":
                self.case()
            elif first and token == "[[":
                self.conditional()
            elif first and token == "function":
                self.token()
            elif first and token in ("for", "select"):
                if self.token() == "(":
                    self.arithmetic()
            elif first and token in KEYWORDS:
                keyword = token
            elif previous == "time" and token in ("-p", "--"):
                keyword = previous
            elif assignable and ASSIGNMENT.match(token):
                first, keyword = False, "="
            elif previous != "coproc":
                first = assignable = False
            previous = keyword


def strip(text):
    found = []
    scanner = Scanner(text, range(len(text) + 1), found)
    if text.startswith("#!"):
        scanner.i = scanner.line_end()
    scanner.commands()
    out, done = [], 0
    for start, end in sorted(found):
        out.append(text[done:start])
        done = max(done, end)
    return "".join(out) + text[done:]


def main(paths):
    if not paths:
        return "usage: strip-comments FILE..."
    sys.setrecursionlimit(20000)
    status = 0
    for path in paths:
        try:
            with open(path, "rb") as f:
                old = f.read()
            new = strip(old.decode("latin-1")).encode("latin-1")
            if new != old:
                with open(path, "wb") as f:
                    f.write(new)
        except (OSError, Unclosed) as err:
            print(f"strip-comments: {path}: {err}; left unchanged", file=sys.stderr)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
EOF_PY
chmod +x /workspace/strip-comments
