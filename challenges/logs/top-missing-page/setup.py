from datetime import timedelta

from pytest_unixbench.kit import Dice, remember, write

dice = Dice()
top, second, *others = (f"/docs/{word}.html" for word in dice.words(20))
count = dice.randint(45, 90)
requests = [(f"{top}?ref={dice.word()}" if number % 2 else top, 404) for number in range(count)]
requests += [(second, 404)] * (count - dice.randint(3, 9))
requests += [(dice.choice(others[:6]), 404) for _ in range(80)]
requests += [(dice.choice(others[6:]), 200) for _ in range(900)]

clock, addresses, log = dice.moment(), dice.addresses(40), ""
for path, status in dice.shuffled(requests):
    clock += timedelta(seconds=dice.randint(0, 40))
    size = 153 if status == 404 else dice.choice([404, 2210, 4041, 8730])
    log += f'{dice.choice(addresses)} - - [{clock:%d/%b/%Y:%T %z}] "GET {path} HTTP/1.1" {status} {size} "-" "Mozilla/5.0"\n'
write("access.log", log)
remember(path=top, count=count)
