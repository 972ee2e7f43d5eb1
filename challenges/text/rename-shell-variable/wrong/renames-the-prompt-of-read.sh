cat > rename-var <<'PROGRAM'
#!/usr/bin/python3 -S
import re
import sys

OLD, NEW = sys.argv[1:]
NAME = r"[A-Za-z_]\w*"
BLANK = r"(?:[ \t]|\\\n)*(?:#[^\n]*)?"
END = r"(?=[ \t\n;&|()<>]|\Z)"
REDIRECTION = rf"(?:\d+|\{{({NAME})\}})?(<<<|<<-|<<|&>>?|[<>]&|>>|<>|>\||[<>])(?!\()"
RESERVED = r"(?:if|then|elif|else|fi|while|until|do|done|time(?: +-p)?|[!{}])" + END
DECLARERS = {"declare", "typeset", "local", "export", "readonly"}
# For each builtin: its options that take a value, and the one whose value is a variable.
OPTIONS = {"read": ("antu", "a"), "printf": ("v", "v"), "wait": ("p", "p")}
OPTIONS |= dict.fromkeys(["mapfile", "readarray"], ("dnOsuCc", ""))
hits, kinds = set(), {"A": set(), "i": set()}


class Text:
    """Bash source, or a word after quote removal, with each character's place in the script."""

    def __init__(self, text="", places=()):
        self.text, self.places, self.at, self.documents = text, list(places), 0, []

    def part(self, start, end=None):
        return Text(self.text[start:end], self.places[start:end])

    def sees(self, pattern):
        return re.compile(pattern, re.A).match(self.text, self.at)

    def take(self, pattern):
        if found := self.sees(pattern):
            self.at = found.end()
        return found

    def more(self):
        return self.at < len(self.text)

    def copy_to(self, word):
        word.text += self.text[self.at]
        word.places.append(self.places[self.at])
        self.at += 1

    def mark(self, found, group=0):
        if found and found[group] == OLD:
            hits.add(self.places[found.start(group)])

    def variable(self):
        """A name, with its subscript."""
        found = self.take(NAME)
        self.mark(found)
        if found and self.take(r"\["):
            self.subscript(found[0])
        return found and found[0]

    def subscript(self, array):
        if array in kinds["A"]:
            self.word(r"\]")
        else:
            self.arithmetic("]")
        self.take(r"\]")

    def arithmetic(self, closer=None):
        while self.more() and self.text[self.at] != closer:
            if self.take(r"\("):
                self.arithmetic(")")
                self.take(r"\)")
            elif not (self.take(r"[\d#][\w#@]*") or self.expansion(True) or self.variable()):
                self.at += 1

    def double_parentheses(self):
        """Arithmetic, unless it turns out to be a subshell in a subshell."""
        start, known = self.at, set(hits)
        if self.take(r"\(\("):
            self.arithmetic(")")
            if self.take(r"\)\)"):
                return True
        self.at = start
        hits.intersection_update(known)
        return False

    def substitution(self):
        waiting, self.documents = self.documents, []
        self.commands()
        self.take(r"\)")
        self.documents = waiting

    def expansion(self, quoted):
        if self.take("`"):
            inner = Text()
            while not self.take("`"):
                self.take(r'\\(?=[$`\\"])' if quoted else r"\\(?=[$`\\])")
                self.copy_to(inner)
            inner.commands()
        elif self.take(r"\$(?=\()"):
            if not self.double_parentheses():
                self.at += 1
                self.substitution()
        elif self.take(r"\$\["):
            self.subscript(None)
        elif self.take(r"\$\{(?:[#!](?=\w))?"):
            self.variable() or self.take(r"\d+|.")
            if self.take(r":(?![-=?+])"):
                self.arithmetic("}")
            else:
                self.word(r"\}", quoted and bool(self.sees(r":?[-=+]")))
            self.take(r"\}")
        elif found := self.take(rf"\$({NAME}|[$#])"):
            self.mark(found, 1)
        else:
            return False
        return True

    def word(self, stop=END, quoted=False, word=None):
        word = word or Text()
        while self.more():
            if stop == END and self.take(r"[<>]\("):
                self.substitution()
            elif stop == END and self.take(r"[@!+*?]\("):
                self.group()
            elif self.sees(stop):
                break
            elif self.take(r"\\\n") or not quoted and self.take(r"\$'(?:\\[\s\S]|[^'\\])*'"):
                pass
            elif self.take(r'\\(?=[$`"\\}])' if quoted else r"\\(?=.)"):
                self.copy_to(word)
            elif not quoted and self.take("'"):
                while not self.take("'"):
                    self.copy_to(word)
            elif stop != r"\Z" and self.take('"'):
                self.word('"', True, word)
                self.at += 1
            elif self.expansion(quoted):
                word.text += "0"
                word.places.append(None)
            else:
                self.copy_to(word)
        return word

    def group(self):
        """The rest of a pattern's parentheses, where blanks and # are ordinary."""
        while self.word("[()]") and self.take(r"\("):
            self.group()
        self.take(r"\)")

    def gap(self):
        """Blanks, comments and line ends, with the here-documents that those bring."""
        while self.take(BLANK) and self.take("\n"):
            waiting, self.documents = self.documents, []
            for end, tabs, literal in waiting:
                start = stop = self.at
                while self.more():
                    stop = self.at
                    line = self.take(r".*\n?" if literal else r"(?:\\[\s\S]|.)*\n?")[0]
                    if line.lstrip("\t" * tabs).rstrip("\n") == end:
                        break
                if not literal:
                    self.part(start, stop).word(r"\Z", True)

    def assignment(self, flags=""):
        start, known = self.at, set(hits)
        name = self.sees(NAME + r"(\[.*\])?\+?=") and self.variable()
        if not (name and self.take(r"\+?=")):
            self.at = start
            hits.intersection_update(known)
            return False
        for flag in kinds.keys() & set(flags):
            kinds[flag].add(name)
        listed = self.take(r"\(")
        while not listed or not (self.gap() or self.take(r"\)")):
            if listed and self.take(r"\[(?=[^\n]*\]\+?=)"):
                self.subscript(name)
            value = self.word()
            if name in kinds["i"]:
                value.arithmetic()
            if not listed:
                break
        return True

    def conditional(self):
        words = []
        while not (self.gap() or self.take(r"\]\]" + END)):
            if words and words[-1].text == "=~":
                while self.word(r"[ \t\n()]") and self.take(r"\("):
                    self.group()
                words.append(Text())
            else:
                words.append(Text() if self.take(r"[&|()<>]") else self.word())
        for left, operator, right in zip([Text(), *words], words, words[1:]):
            if operator.text == "-v":
                right.variable()
            elif re.fullmatch("-(eq|ne|lt|le|gt|ge)", operator.text):
                left.arithmetic()
                right.arithmetic()

    def case(self):
        for _ in "subject", "in":
            self.gap()
            self.word()
        while not (self.gap() or self.take("esac" + END)):
            while not self.take(r"\)"):
                self.take(r"[(| \t]|\\\n") or self.word()
            self.commands()
            self.take(";;&|;;|;&")

    def commands(self):
        while not (self.gap() or self.sees(r"\)|;;|;&|\Z|esac" + END)):
            if self.take(r"[;|]|&(?!>)") or self.take(RESERVED) or self.double_parentheses():
                continue
            if self.take(r"\("):
                self.commands()
                self.take(r"\)")
            elif self.take(r"\[\[" + END):
                self.conditional()
            elif self.take("case" + END):
                self.case()
            elif self.take("(?:for|select)" + END + BLANK):
                self.double_parentheses() or self.variable()
            elif self.take("coproc" + END + BLANK):
                self.mark(self.take(NAME + r"(?=\s+(?:[{(]|(?:while|until|for|if|case)\s))"))
            elif not self.take(r"function\s+[^\s(]+"):
                self.simple_command()

    def simple_command(self):
        words = []
        while self.take(BLANK) and not self.sees(r"[\n;|()]|&(?!>)|\Z"):
            declaring = words and words[0].text in DECLARERS
            flags = "".join(word.text for word in words if word.text.startswith("-"))
            if found := self.take(REDIRECTION):
                self.mark(found, 1)
                start = self.take(BLANK).end()
                target = self.word()
                if found[2] in ("<<", "<<-"):
                    literal = re.search(r"""['"\\]""", self.text[start : self.at])
                    self.documents.append((target.text, found[2] == "<<-", literal))
            elif words and not declaring or not self.assignment(flags):
                words.append(self.word())
                if [word.text for word in words] in (["command"], ["builtin"], ["-p"], ["--"]):
                    words.clear()
        if words:
            builtin(words[0].text, words[1:])


def builtin(command, words):
    if command == "let":
        for word in words:
            word.arithmetic()
        return
    if command in ("test", "["):
        for operator, word in zip(words, words[1:]):
            if operator.text == "-v":
                word.variable()
        return
    valued, naming = OPTIONS.get(command, ("", ""))
    flags = ""
    while words and re.match("[-+].", words[0].text):
        option = words.pop(0)
        if option.text == "--":
            break
        for after, flag in enumerate(option.text[1:], 2):
            flags += flag
            if flag in valued:
                value = option.part(after) if option.text[after:] else words.pop(0)
                if flag == naming:
                    value.variable()
                break
    if command == "getopts":
        words[1].variable()
    elif command in ("read", "mapfile", "readarray") or (
        command in DECLARERS | {"unset"} and "f" not in flags.lower()
    ):
        for word in words:
            name = word.variable()
            if command in DECLARERS:
                for flag in kinds.keys() & set(flags):
                    kinds[flag].add(name)
                if name in kinds["i"]:
                    word.arithmetic()


script = sys.stdin.buffer.read().decode("latin-1")
for _ in "learn the kinds of variables", "find the places":
    hits.clear()
    Text(script, range(len(script))).commands()
for place in sorted(hits, reverse=True):
    script = script[:place] + NEW + script[place + len(OLD) :]
sys.stdout.buffer.write(script.encode("latin-1"))
PROGRAM
chmod +x rename-var
