from pytest_unixbench.kit import Dice, add_user, remember, write

dice = Dice()
add_user("dev")
USED = 12
# The labels as the file has them. Those past USED belong to notes that nothing refers to.
labels = dice.shuffled([*map(str, range(1, 12)), *dice.words(1)])
labels += ["12", "draft"]


def sentence():
    return dice.text(1).strip().capitalize() + "."


# In these templates, {0} is the label of the first note that the text refers to.
body = f"# The {dice.word()} guide\n\n"
for place in range(USED):
    body += f"{sentence()}[^{{{place}}}] {sentence()}"
    if place % 4 == 3:
        body += f" See also the earlier remark[^{{{dice.randrange(place)}}}]: it still holds."
    body += "\n\n"
    if place == 2:
        body += f"The pattern `[^{dice.randint(1, 9)}]` matches any other character.\n\n"
    if place == 5:
        body += "```sh\ngrep '^[^12]' codes.txt\nsed 's/[^0-9]//g' phones.txt\n```\n\n"

notes = [sentence() for _ in labels]
for place in [*dice.sample(range(USED), 2), USED]:
    notes[place] += f"\n    {sentence()}\n\n    {sentence()}"

mess = [f"[^{label}]: {note}\n" for label, note in zip(labels, notes, strict=True)]
write("guide.md", body.format(*labels) + "\n".join(dice.shuffled(mess)), owner="dev")
remember(
    body=body.format(*range(1, USED + 1)),
    notes=[f"[^{number}]: {note}" for number, note in enumerate(notes[:USED], 1)],
)
