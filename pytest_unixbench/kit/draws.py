"""Names and values drawn from the seed."""

import os
import random
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from typing import TypeVar

_T = TypeVar("_T")
_GIVEN = """ada akira amara anders bea bruno carmen chen dara diego elif emeka farah felix goran
greta hana hugo ines ivan jamal jonas kavya kofi lars leila marta mateo nadia noor olga omar pavel
priya quinn rafael rosa sanna soren tariq tomas uma vera viktor wanda xavi yara yusuf zane zofia"""
_FAMILY = """abbott adeyemi alvarez bakker berg castro chopra dahl duarte eriksen farouk fischer
garcia haddad horvat ito jansen kaplan kovacs larsen lindqvist mbeki moreau nakamura novak okafor
oliveira park petrov quiroga rahman rossi santos schmidt tanaka torres usman varga weber yilmaz"""
_WORDS = """acorn alder amber anchor anvil apricot arbor aspen atlas badger bamboo basalt beacon
birch bison bramble breeze brook cactus canyon cedar cinder citrus clover cobalt comet copper coral
cricket cypress dahlia delta dune eagle ember falcon fennel fern fjord flint galaxy garnet ginger
glacier granite grove harbor hazel heron hickory indigo iris ivory jasper juniper kelp kestrel
lagoon lantern larch lemon lichen linden lotus lynx magnet mango maple marble meadow mesa mint
mosaic nectar nickel nutmeg oasis olive onyx opal orchid osprey otter pebble pepper pine plover
poppy prairie quartz quill raven reef ridge robin saffron sage sequoia sierra slate sparrow
spruce summit thistle tiger topaz tulip tundra umber valley velvet violet walnut willow
wren yarrow yucca zenith zephyr zinc"""
_ROLES = "api app auth batch build cache db edge files mail proxy queue search web"
_EXAMPLE_NETWORKS = ("192.0.2", "198.51.100", "203.0.113")


class Dice(random.Random):
    """`random.Random` on the challenge's seed. What one call gives in the plural is distinct."""

    def __init__(self, seed: int | str | None = None) -> None:
        super().__init__(int(os.environ["UNIXBENCH_SEED"]) if seed is None else seed)

    def logins(self, count: int) -> list[str]:
        """Up to 50, such as `priya`. None is an account of the images."""
        return self.sample(_GIVEN.split(), count)

    def people(self, count: int) -> list[str]:
        """Up to 2,000, such as `Priya Novak`."""
        pairs = [f"{given} {family}" for given in _GIVEN.split() for family in _FAMILY.split()]
        return [name.title() for name in self.sample(pairs, count)]

    def words(self, count: int) -> list[str]:
        """Up to 120, in lower case."""
        return self.sample(_WORDS.split(), count)

    def word(self) -> str:
        return self.words(1)[0]

    def text(self, lines: int) -> str:
        """Filler, with a newline after each line."""
        return "".join(" ".join(self.words(self.randint(4, 9))) + "\n" for _ in range(lines))

    def hosts(self, count: int) -> list[str]:
        """Up to 280, such as `web-07`."""
        names = [f"{role}-{number:02}" for role in _ROLES.split() for number in range(1, 21)]
        return self.sample(names, count)

    def addresses(self, count: int) -> list[str]:
        """Up to 762, from the IPv4 ranges that are set aside for examples."""
        every = [f"{network}.{last}" for network in _EXAMPLE_NETWORKS for last in range(1, 255)]
        return self.sample(every, count)

    def ports(self, count: int) -> list[int]:
        """Below the range from which the kernel gives clients theirs."""
        return self.sample(range(10_000, 30_000), count)

    def token(self, length: int = 16) -> str:
        return "".join(self.choices("0123456789abcdef", k=length))

    def moment(self, year: int = 2024) -> datetime:
        """A whole second of that year, in UTC."""
        return datetime(year, 1, 1, tzinfo=UTC) + timedelta(seconds=self.randrange(365 * 86_400))

    def shuffled(self, items: Iterable[_T]) -> list[_T]:
        """Sort a set first: its order differs from run to run."""
        copy = list(items)
        self.shuffle(copy)
        return copy
