import re

from pytest_unixbench.kit import Dice, private, remember, sh, write

# In a piece, ¤ is a comment and ¬ a character that is white space to Python but not to bash.
PIECES = private("pieces.txt").rstrip("\n").split("\n----\n")
EVERYDAY = 8  # the first pieces, from which the samples are made
SURROUNDINGS = [
    "@",
    "step() { ¤\n@\n}\nstep",
    'out="$( ¤\n@\n) #1" ¤\necho "$out"',
    'echo "${u:-$(\n@\n) #2}" ¤',
    "cat <( ¤\n@\n) ¤",
    "cat <<REPORT\n# heading\n$(\n@\n) # isn't a note\nREPORT\n¤",
    'out=`\n@\n`#3 ¤\necho "$out"',
]
ENDINGS = ["", "", " don't", ' "half', " :)", " (see", " <<EOF", " $(", " }", " # again", " ${"]
dice = Dice()


def comment(_):
    """Between two marks, which survive the escaping for backquotes."""
    return (
        f"\1#{dice.choice(['', ' ', '!', '# '])}{' '.join(dice.words(2))}{dice.choice(ENDINGS)}\2"
    )


def surround(piece, surrounding):
    if "`" in surrounding:
        piece = re.sub(r"[\\`]", r"\\\g<0>", piece)
    return surrounding.replace("@", piece)


def script(body, top="#!/bin/bash\nv=abc ¤\n", end="\n"):
    """With its comments, and without."""
    marked = re.sub("¤", comment, top + body + end).replace("¬", dice.choice("\r\f\v\xa0"))
    return re.sub("[\1\2]", "", marked), re.sub("\1[^\2]*\2", "", marked)


def fits(piece, surrounding):
    # An outer here-document would join the continued lines of an inner one first.
    return not ("REPORT" in surrounding and "\\\nTEXT" in piece)


cases = [
    script(surround(piece, each)) for each in SURROUNDINGS for piece in PIECES if fits(piece, each)
]
cases += [
    script("echo a \1# no line is continued \\\2\necho '#b' \1# `\2", end=""),
    script("echo a ¤", top="\1# no first line of the #! kind\2\n\1#!/bin/sh\2\n"),
    script("echo 'caf\udce9\r\n#1' \1# caf\udce9\recho b\2"),
    script("", top="#!/usr/bin/env bash", end=""),
    script("", top="", end=""),
]
remember(cases=cases)

for name in dice.words(5):
    parts = [
        surround(piece, dice.choice(SURROUNDINGS)) for piece in dice.sample(PIECES[:EVERYDAY], 4)
    ]
    write(f"scripts/{name}.sh", script("\n\n".join(parts))[0], mode=0o755)
sh("chown -R dev: scripts")
