from pytest_unixbench.kit import Dice, add_user, sh, write

dice = Dice()
add_user("dev")
for person in dice.people(5):
    letter = (
        f"Dear {person},\n\n"
        f"Your table at Café “{dice.word().title()}” in Zürich is booked.\n"
        f"We’ve charged a deposit of €{dice.randint(20, 90)} – thank you.\n"
    )
    write(f"letters/{person}.txt", letter.replace("\n", "\r\n").encode("cp1252"))
sh("chown -R dev: letters")
