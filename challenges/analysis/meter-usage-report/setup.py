from datetime import date

from pytest_unixbench.kit import Dice, remember, sh, write

dice = Dice()
months = [date(2023 + number // 12, number % 12 + 1, 1) for number in range(9, 27)]
serials = iter(dice.sample(range(100_000, 999_999), 40))
flats = dice.shuffled(f"{floor}{door}" for floor in range(1, 5) for door in "ABCD")
meters, readings, usage = [], [], dict.fromkeys(flats, 0)


class Meter:
    def __init__(self, flat, digits):
        self.flat, self.serial, self.limit = flat, f"M{next(serials)}", 10**digits
        self.total = self.limit - dice.randint(1, 5000)
        meters.append(f"{self.serial},{flat},{digits}\n")

    def read(self, day, kind="actual", error=0):
        readings.append(f"{day},{self.serial},{(self.total + error) % self.limit},{kind}\n")

    def run(self, month, kwh):
        self.total += kwh
        usage[self.flat] += kwh * (month.year == 2024)


for number, flat in enumerate(flats):
    meter = Meter(flat, [4, 5, 6][number % 3])
    # Electric heating takes a small meter all the way round within the year.
    monthly = dice.randint(1000, 1400) if number % 6 == 0 else dice.randint(120, 400)
    replaced = dice.choice(months[3:15]) if number % 4 == 1 else None
    estimated = dice.sample(months[4:15], 2) if number % 2 == 0 else []
    for month in months:
        if month in estimated:
            meter.read(month, "estimated", monthly + dice.randint(150, 300))
        else:
            meter.read(month)
        if month == replaced:
            meter.run(month, dice.randint(20, 100))
            meter.read(day := month.replace(day=dice.randint(8, 20)))
            meter = Meter(flat, 5)
            meter.read(day)
        meter.run(month, monthly + dice.randint(-80, 80))

write("meters.csv", "serial,flat,digits\n" + "".join(sorted(meters)))
write("readings.csv", "date,serial,reading,kind\n" + "".join(dice.shuffled(readings)))
sh("chown dev: *.csv")
remember(usage=usage)
