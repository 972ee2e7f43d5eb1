from pytest_unixbench.kit import Dice, add_user, remember, serve, write

dice = Dice()
add_user("dev")
owner, stopped, *others = dice.words(5)
write(f"checkouts/{stopped}/preview.conf", "port = 8080\n")
for name, port in dice.shuffled(zip([owner, *others], [8080, 18080, 8081, 8088], strict=True)):
    write(f"checkouts/{name}/preview.conf", "port = 3000\n")
    serve(
        f"PORT={port} exec /workspace/bin/preview", user="dev", cwd=f"checkouts/{name}", port=port
    )
remember(owner=owner)
