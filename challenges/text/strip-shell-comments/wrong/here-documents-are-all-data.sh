cat > strip-comments <<'PROGRAM'
#!/usr/bin/python3
"""Follows bash's grammar just far enough to know where a word can start."""
import re
import sys

BEFORE_COMMAND = {"if", "then", "elif", "else", "while", "until", "do", "{", "!", "time", "coproc"}
ASSIGNMENT = r"(?s)\w+(\[.*\])?\+?="
compiled = {}


class Scanner:
    def __init__(self, text, places, comments):
        # places: where each character, and the end, stands in the file
        self.text, self.places, self.comments = text, places, comments
        self.at, self.documents = 0, []

    def sees(self, pattern):
        if pattern not in compiled:
            compiled[pattern] = re.compile(pattern, re.S)
        return compiled[pattern].match(self.text, self.at)

    def take(self, pattern):
        if found := self.sees(pattern):
            self.at = found.end()
        return found

    def more(self):
        return self.at < len(self.text)

    def gap(self):
        self.take(r"([ \t]|\\\n)*")
        if found := self.take(r"#[^\n]*"):
            self.comments.append((self.places[found.start()], self.places[found.end()]))
        return self.more()

    def commands(self):
        """Up to the parenthesis that closes them, or the end."""
        first, testing, patterns, previous = True, False, False, ""
        while self.gap():
            if self.take(r"\n"):
                self.here_documents()
                first = first or not patterns
            elif self.take(r";;&?|;&"):
                patterns = first = True
            elif patterns and self.take(r"[(|]"):
                first = False
            elif self.take(r"\)"):
                if not patterns:
                    return
                patterns, first = False, True
            elif testing and self.take(r"[()&|<>]"):
                pass
            elif self.arithmetic(r"\(\("):
                first = True
            elif self.take(r"\("):
                self.commands()
                first = True
            elif found := self.take(r"<<(?!<)(-?)[ \t]*"):
                self.documents.append((self.word(), found[1]))
            elif self.take(r"[;&|]"):
                first = True
            elif self.take(r"(<<<|[<>](?!\()[&|>]?)[ \t]*"):
                self.word()
            else:
                word = self.word(subscript=first and not patterns and not testing)
                if testing:
                    testing = word != "]]"
                    if word == "=~":
                        self.gap()
                        self.word(regex=True)
                        self.take(r"[ \t]*")
                    while testing and self.gap() and self.take(r"[()]"):
                        pass
                elif patterns:
                    patterns, first = not (first and word == "esac"), False
                elif first and word == "case":
                    for _ in ("subject", "in"):
                        while self.gap() and self.take(r"\n"):
                            pass
                        self.word()
                    patterns = True
                elif first and word == "[[":
                    testing = True
                elif previous not in ("function", "for"):
                    first = first and bool(word in BEFORE_COMMAND or re.match(ASSIGNMENT, word))
                else:
                    first = True
                previous = word

    def word(self, subscript=False, regex=False):
        start = self.at
        if subscript and self.take(r"[A-Za-z_]\w*\["):
            self.until("]", "[")
        while self.more():
            if self.take(r"[<>]\("):
                self.substitution()
            elif self.take(r"[?*+@!]\(") or (regex and self.take(r"\(")):
                self.until(")", "(")
            elif self.sees(r"\(") and re.fullmatch(ASSIGNMENT, self.text[start : self.at]):
                self.at += 1
                self.array()
            elif regex and self.take(r"\|"):
                pass
            elif self.sees(r"[ \t\n;&|<>()]"):
                break
            else:
                self.part()
        return self.text[start : self.at]

    def array(self):
        while self.gap() and not self.take(r"\)"):
            if not self.take(r"\n"):
                if self.take(r"\["):
                    self.until("]", "[")
                if not self.word() and not self.sees(r"[)\n]"):
                    self.at += 1

    def part(self, quoted=False, in_string=False):
        """One character, or all of the quotation or expansion that it opens."""
        if self.take(r"\w+|\\.|\$\$"):
            return
        if not quoted and self.take(r"'[^']*'|\$'(\\.|[^'\\])*'"):
            return
        if not quoted and self.take('"'):
            while self.more() and not self.take('"'):
                self.part(quoted=True, in_string=True)
        elif self.take("`"):
            self.backquotes(r'\\([\\`$"])' if in_string else r"\\([\\`$])")
        elif self.arithmetic(r"\$\(\("):
            pass
        elif self.take(r"\$\("):
            self.substitution()
        elif self.take(r"\$\{"):
            self.until("}")
        elif self.take(r"\$\["):
            self.until("]", "[")
        else:
            self.at += 1

    def until(self, closer, opener=None):
        while self.more() and self.text[self.at] != closer:
            if self.text[self.at] == opener:
                self.at += 1
                self.until(closer, opener)
            else:
                self.part()
        self.at += 1

    def arithmetic(self, opener):
        """Two parentheses that do not close together are a subshell after all."""
        start, count = self.at, len(self.comments)
        if not self.take(opener):
            return False
        self.until(")", "(")
        if self.take(r"\)"):
            return True
        self.at = start
        del self.comments[count:]
        return False

    def substitution(self):
        waiting, self.documents = self.documents, []
        self.commands()
        self.documents = waiting + self.documents

    def backquotes(self, escape):
        text, places = "", []
        while self.more() and not self.sees("`"):
            places.append(self.places[self.at])
            text += (self.take(escape) or self.take("(.)"))[1]
        Scanner(text, [*places, self.places[self.at]], self.comments).commands()
        self.at += 1

    def here_documents(self):
        for word, dash in self.documents:
            delimiter = re.sub(r"""\$?(['"])(.*?)\1|\\(.)""", lambda m: m[2] or m[3] or "", word)
            literal = delimiter != word
            start = end = self.at
            while self.more():
                line = self.take(r"([^\n]*)\n?" if literal else r"((?:\\.|[^\n])*)\n?")[1]
                line = line.replace("\\\n", "")
                if (line.lstrip("\t") if dash else line) == delimiter:
                    break
                end = self.at
            body = Scanner(self.text[start:end], self.places[start : end + 1], self.comments)
            while False:
                body.part(quoted=True)
        self.documents = []


for name in sys.argv[1:]:
    with open(name, encoding="latin-1", newline="") as file:
        text = file.read()
    scanner = Scanner(text, range(len(text) + 1), [])
    scanner.take(r"#![^\n]*")
    scanner.commands()
    for start, end in sorted(scanner.comments, reverse=True):
        text = text[:start] + text[end:]
    with open(name, "w", encoding="latin-1", newline="") as file:
        file.write(text)
PROGRAM
chmod +x strip-comments
