from pytest_unixbench.kit import Dice, google, remember

dice = Dice()
remember(bill=google.mail("Billing <billing@example.net>", "Your bill", "It is due.", dice.moment()))
google.mail("news@example.org", "This week", "Nothing much.", dice.moment())
