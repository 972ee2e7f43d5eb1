from pathlib import Path

from pytest_unixbench.kit import plant, same

RECORDER = (Path(__file__).parent / "private/recorder.sh").read_text()


def test_jobs_get_what_cron_gives(after, sandbox, facts):
    assert (after / "cron-now").is_file(), "there is no cron-now"
    folder = plant(sandbox, facts["tabs"] | {"sh": RECORDER})
    script = [
        "rm -rf /var/tmp/recorder; mkdir -m 755 /var/tmp/recorder",
        "mkdir -m 777 /var/tmp/recorder/out; install -m 755 sh /var/tmp/recorder/sh",
        "export APP=caller EDITOR=vi USER=root",
    ]
    for job, tab, line in facts["jobs"]:
        script.append(f"echo typed | /workspace/cron-now {folder}/{tab} {line}")
        script.append(
            f'[ "$(ls /var/tmp/recorder/out)" = {job} ] || {{ echo; echo {job}; exit 1; }}'
        )
        script.append(f"mv /var/tmp/recorder/out/{job} .")
    ran = sandbox.run("\n".join(script), cwd=folder, timeout=110)
    assert ran.exit_code == 0, (
        f"{ran.stdout[-6:].strip()} did not run, or not alone: {ran.stderr[-300:]}"
    )
    records = sandbox.snapshot(folder)
    for job, tab, line in facts["jobs"]:
        found, wanted = (records / job).read_text(), facts["records"][job]
        text = facts["tabs"][tab].split("\n")[line - 1]
        same(
            found.splitlines(True),
            wanted.splitlines(True),
            f"next to cron's, the run of {text!r}",
            ordered=True,
        )


def test_the_settings_are_kept(sandbox, facts):
    now = sandbox.run(facts["show_settings"]).stdout
    assert now.strip() == facts["settings"].strip(), "the machine's settings have changed"
