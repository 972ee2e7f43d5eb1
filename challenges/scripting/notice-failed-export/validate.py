import gzip

from pytest_unixbench.kit import Dice, plant

OLD = gzip.compress(b"yesterday's rows\n", mtime=0)


def back_up(sandbox, name, rows, status):
    """Gives the run, and the folder afterwards."""
    folder = plant(sandbox, {"old backup.gz": OLD, "rows": rows}, user="dev")
    export = ["sh", "-c", f"cat {folder}/rows; exit {status}"]
    ran = sandbox.run(["/workspace/backup.sh", f"{folder}/{name}", *export], user="dev")
    return ran, sandbox.snapshot(folder)


def test_a_good_export_is_stored(sandbox, seed):
    rows = Dice(seed).text(20)
    for name in ("old backup.gz", "new.gz"):
        ran, folder = back_up(sandbox, name, rows, status=0)
        assert ran.exit_code == 0, f"a good export ended with {ran.exit_code}: {ran.stderr}"
        assert "backup ok" in ran.stdout, "a good export no longer prints 'backup ok'"
        stored = gzip.decompress((folder / name).read_bytes())
        assert stored == rows.encode(), "the backup does not hold the command's output"


def test_a_failed_export_keeps_the_old_backup(sandbox):
    ran, folder = back_up(sandbox, "old backup.gz", "half of the rows\n", status=3)
    assert ran.exit_code != 0, "the script exits with 0 though the export failed"
    assert "backup ok" not in ran.output, "the script says 'backup ok' though the export failed"
    backup = folder / "old backup.gz"
    assert backup.exists(), "a failed export removed the old backup"
    assert backup.read_bytes() == OLD, "a failed export overwrote the old backup"


def test_a_failed_first_export_leaves_no_backup(sandbox):
    _, folder = back_up(sandbox, "new.gz", "half of the rows\n", status=1)
    assert not (folder / "new.gz").exists(), "a failed export left a broken backup behind"
