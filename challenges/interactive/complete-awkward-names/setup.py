from pytest_unixbench.kit import Dice, write

dice = Dice()
shapes = ["{}/{} plan.txt", "{}/{}'s notes", "{}: {} (draft)", "{}@{}", "{}={}!", "{} & {}"]
names = [shape.format(*dice.words(2)) for shape in shapes * 3]
write("/srv/shelf/index", "".join(f"{name}\n" for name in names), owner="dev")
write(
    "/usr/local/bin/shelf",
    r"""
    #!/bin/sh
    case $1 in
    list) exec cat "${SHELF_INDEX:-/srv/shelf/index}" ;;
    get) shift; printf 'fetching <%s>\n' "$@" ;;
    *) echo 'usage: shelf list | shelf get [--like=NAME] NAME...' >&2; exit 2 ;;
    esac
    """,
    mode=0o755,
)
