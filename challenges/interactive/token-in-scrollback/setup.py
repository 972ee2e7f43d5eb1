from pytest_unixbench.kit import Dice, add_user, remember, sh, wait_for, write

dice = Dice()
add_user("dev")
tokens = {name: dice.token(12) for name in dice.shuffled(["production", "staging", "training"])}
for window, (database, token) in enumerate(tokens.items()):
    steps = "".join(f"migrating table {word} ... ok\n" for word in dice.words(110))
    output = write(
        "/tmp/output",
        f"database: {database}\nrollback token: {token}\n{steps}finished\n",
        owner="dev",
    )
    create = "new-window -t ops:" if window else "new-session -s ops"
    sh(f"tmux {create} -d -n migrate 'cat {output}; rm {output}; exec bash'", user="dev")
    wait_for(lambda output=output: not output.exists(), "the window's output")
remember(token=tokens["production"])
