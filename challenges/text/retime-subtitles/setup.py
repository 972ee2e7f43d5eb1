from bisect import bisect_left

from pytest_unixbench.kit import Dice, remember, write

dice = Dice()
FRAME_MS = 40


def stamp(frame):
    seconds, ms = divmod(frame * FRAME_MS, 1000)
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02},{ms:03}"


cues, clock = [], 0
for number in range(90):
    start = clock + dice.randint(5, 40)
    clock = start + dice.randint(60, 140)
    text = dice.text(dice.randint(1, 2)).capitalize().splitlines()
    if number % 13 == 2:
        text = ["The figure for that year was", str(dice.randint(10, 90))]
    cues.append((start, clock, text))

starts, ends, _ = zip(*cues, strict=True)
a, b, c, d = (first + dice.randint(0, 8) for first in (5, 25, 50, 70))
cuts = [
    (starts[a] + 20, starts[a + 4] + 30, "microphone trouble"),
    (starts[b] - 2, ends[b + 5] + 2, "demo failed"),
    (starts[b + 3] + 10, ends[b + 8] - 25, "customer's name on screen"),
    (starts[c] + 15, ends[c] - 20, "cough"),
    (starts[d], ends[d + 2], "off the record"),
]
write(
    "cuts.txt",
    "# From both editors. All times are those of the full recording.\n"
    + "".join(
        f"{stamp(start)} --> {stamp(end)}  {why}\n" for start, end, why in dice.shuffled(cuts)
    ),
)
write(
    "talk.srt",
    "".join(
        "\r\n".join([str(number), f"{stamp(start)} --> {stamp(end)}", *text, "", ""])
        for number, (start, end, text) in enumerate(cues, 1)
    ),
)

# A frame's new time is its place among the frames that are kept.
kept = sorted(set(range(clock)).difference(*(range(start, end) for start, end, _ in cuts)))
moved = [(bisect_left(kept, start), bisect_left(kept, end), text) for start, end, text in cues]
remember(
    cues=[[f"{stamp(start)} --> {stamp(end)}", *text] for start, end, text in moved if end > start]
)
