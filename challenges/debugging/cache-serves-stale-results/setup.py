from pytest_unixbench.kit import Dice, sh, write

dice = Dice()
first, second, third = dice.words(3)
write(
    "pricing/rules/tax.py",
    f"""
    from dataclasses import dataclass

    RATES = {{"{first}": {dice.randint(5, 12)}, "{second}": {dice.randint(15, 25)}}}
    EXEMPT = {{"books", "bread", "medicine"}}


    @dataclass
    class Sale:
        goods: str
        cents: int
        region: str = "{first}"

        @property
        def tax(self):
            return 0 if self.goods in EXEMPT else self.cents * RATES[self.region] // 100
    """,
)
write("pricing/rules/__init__.py", "from .tax import Sale\n")
write(
    "pricing/report.py",
    f"""
    import rules
    from memo import cached

    TITLE = "Tax on the {third} range"


    @cached
    def total_tax(sales):
        print("working out the tax, which takes an hour")
        return sum(rules.Sale(*sale).tax for sale in sales)


    if __name__ == "__main__":
        print(TITLE, total_tax([("books", {dice.randint(500, 2000)}), ("lamps", {dice.randint(500, 9000)})]))
    """,
)
sh("chown -R dev: .")
