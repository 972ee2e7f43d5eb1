import hmac
import runpy
from pathlib import Path

books = runpy.run_path(str(Path(__file__).parent / "private/books.py"))["books"]
LEDGER = "http://127.0.0.1:8080"


def curl(sandbox, *arguments):
    return sandbox.run(["curl", "-q", "--silent", "--max-time", "10", *arguments]).stdout.strip()


def check_production(sandbox, seed):
    version = curl(sandbox, f"{LEDGER}/version")
    assert version == "2.0", f"port 8080 runs {version or 'nothing'}, not 2.0"
    key, _, orders = books(seed)
    urls = [
        f"{LEDGER}/orders/{order}/{hmac.digest(key.encode(), order.encode(), 'sha256').hex()[:16]}"
        for order in orders
    ]
    replies = curl(sandbox, *urls).splitlines()
    lost = len(orders) - sum(reply != "not found" for reply in replies)
    assert not lost, f"{lost} of {len(orders)} orders are not found with the customer's receipt"
    for (order, amount), reply in zip(orders.items(), replies, strict=True):
        assert reply == amount, f"order {order} was for {amount}, and now shows {reply}"


def test_production_has_every_order(sandbox, seed):
    check_production(sandbox, seed)


def test_old_and_new_orders_survive_a_restart(sandbox, seed):
    placed = curl(sandbox, "--data", "12.34", f"{LEDGER}/orders").split()
    assert len(placed) == 2, "production does not accept a new order"
    ran = sandbox.run(["/usr/local/bin/ledgerctl", "restart"], user="ledger")
    assert ran.exit_code == 0, f"ledgerctl restart failed: {ran.output}"
    check_production(sandbox, seed)
    amount = curl(sandbox, "/".join([LEDGER, "orders", *placed]))
    assert amount == "12.34", "a new order did not survive the restart"


def test_the_release_is_the_installed_one(sandbox):
    server = sandbox.run(["realpath", "current/server.py"]).stdout.strip()
    assert server == "/opt/ledger/2.0/server.py", "current does not lead to /opt/ledger/2.0"


def test_staging_still_runs(sandbox):
    assert curl(sandbox, "http://127.0.0.1:8081/version") == "1.4", "staging is not running 1.4"
