from pytest_unixbench.kit import Dice, private, remember, sh, write

dice = Dice()
version = f"{dice.randint(1, 9)}.{dice.randint(0, 30)}.{dice.randint(0, 30)}"
write(
    "indexer/CMakeLists.txt", private("CMakeLists.txt", VERSION=version, PREFIX=dice.word().upper())
)
write("indexer/stopwords.txt", "\n".join(dice.words(12)) + "\n")
sh("chown -R --reference=. .")
remember(version=version)
