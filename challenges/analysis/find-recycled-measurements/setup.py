"""Weights are in hundredths of a gram. Each method of faking is used once at most."""

from datetime import date, timedelta
from statistics import fmean, pstdev

from pytest_unixbench.kit import Dice, remember, write

dice = Dice()
ROWS, DAYS = 240, 130
sheets, genuine = [], []


def disguised(values):
    """Moved and stretched to the mean and spread of an ordinary day."""
    mean, scale = fmean(values), dice.uniform(275, 325) / pstdev(values)
    target = dice.gauss(50_000, 35)
    return [round(target + (value - mean) * scale) for value in values]


def weighed():
    return disguised([dice.gauss(0, 1) for _ in range(ROWS)])


def sources(count):
    return dice.sample(genuine, count)


def source():
    return dice.choice(genuine)


def rotated(values, most):
    cut = dice.randint(5, most)
    return values[cut:] + values[:cut]


def pieces(count, step=1):
    length = ROWS // count * step
    starts = [dice.randint(0, ROWS - length) for _ in range(count)]
    pairs = zip(sources(count), starts, strict=True)
    return [value for sheet, start in pairs for value in sheet[start : start + length : step]]


def rescaled():
    return disguised(source())


def backwards_and_mirrored():
    return disguised([-value for value in rotated(source(), 200)[::-1]])


def shuffled_and_rescaled():
    return disguised(dice.shuffled(source()))


def shuffled_and_mirrored():
    return disguised([-value for value in dice.shuffled(source())])


def mean_of_three_shifted_sheets():
    shifted = [rotated(sheet, 25) for sheet in sources(3)]
    return disguised([sum(row) for row in zip(*shifted, strict=True)])


def difference_of_two_sheets_backwards():
    return disguised([one - other for one, other in zip(*sources(2), strict=True)][::-1])


def mean_of_seven_sheets():
    return disguised([sum(row) for row in zip(*sources(7), strict=True)])


def two_sheets_interleaved():
    values = pieces(2)
    return disguised(
        [value for row in zip(values[:120], values[120:], strict=True) for value in row]
    )


def every_third_row_of_six_sheets():
    return disguised(pieces(6, step=3))


def patchwork_of_twenty_sheets():
    return disguised(pieces(20))


def a_quarter_pasted_backwards():
    values, at = weighed(), dice.randrange(180)
    values[at : at + 60] = pieces(4)[:60][::-1]
    return disguised(values)


def every_fourth_row_pasted():
    values, offset = weighed(), dice.randint(11, 49)
    values[::4] = [value + offset for value in source()[::4]]
    return values


def only_the_decimals_kept():
    return [new // 100 * 100 + old % 100 for new, old in zip(weighed(), source(), strict=True)]


def each_row_from_the_same_row_of_some_sheet():
    return [source()[row] for row in range(ROWS)]


def read_across_the_sheets():
    first = dice.randrange(ROWS - 6)
    return disguised([sheet[first + row] for row in range(6) for sheet in sheets[-40:]])


def part_of_a_sheet_shuffled_among_new_rows():
    return dice.shuffled(source()[:160] + weighed()[:80])


methods = [
    shuffled_and_rescaled,
    mean_of_seven_sheets,
    only_the_decimals_kept,
    each_row_from_the_same_row_of_some_sheet,
    read_across_the_sheets,
    every_third_row_of_six_sheets,
    *dice.sample(
        [
            rescaled,
            backwards_and_mirrored,
            shuffled_and_mirrored,
            mean_of_three_shifted_sheets,
            difference_of_two_sheets_backwards,
            two_sheets_interleaved,
            patchwork_of_twenty_sheets,
            a_quarter_pasted_backwards,
            every_fourth_row_pasted,
            part_of_a_sheet_shuffled_among_new_rows,
        ],
        dice.randint(8, 10),
    ),
]
plan = dict(zip(dice.sample(range(45, DAYS), len(methods)), methods, strict=True))
fakes = {}
for number in range(DAYS):
    day = date(2024, 1, 8) + timedelta(weeks=number // 5, days=number % 5)
    sheets.append(plan.get(number, weighed)())
    if number in plan:
        fakes[str(day)] = plan[number].__name__.replace("_", " ")
    else:
        genuine.append(sheets[-1])
    rows = (f"{row},{value / 100:.2f}\n" for row, value in enumerate(sheets[-1], 1))
    write(f"sheets/{day}.csv", "bottle,grams\n" + "".join(rows))
remember(fakes=fakes)
