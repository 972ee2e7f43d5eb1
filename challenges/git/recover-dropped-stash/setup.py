from pytest_unixbench.kit import Dice, Repo, remember, write

dice = Dice()
repo = Repo("shop")
prices = dice.text(30).splitlines(keepends=True)
repo.commit("Start the shop", {"prices.txt": "".join(prices), "cart.txt": dice.text(9)})
topics = ["price rounding"] * 4 + ["cart badge", "search box"]
for topic in [*dice.shuffled(topics), "cart badge"]:
    line, notes = dice.text(1), dice.text(4)
    if topic == "price rounding":
        write("shop/prices.txt", "".join([*prices[:3], line, *prices[4:]]))
        new_file = write(f"shop/rounding-{dice.word()}.txt", notes)
        last = line, new_file.name, notes
    else:
        write("shop/cart.txt", notes)
    repo.run(f"git stash push -qu -m '{topic}'")
prices[25] = dice.text(1)
head = repo.commit("Correct a price", {"prices.txt": "".join(prices)})
repo.run("git stash clear")

prices[3], name, notes = last
cart = repo.run("cat cart.txt") + "\n"
remember(head=head, files={"prices.txt": "".join(prices), "cart.txt": cart, name: notes})
