from pytest_unixbench.kit import settled

RELOAD = """
workers=$(pgrep -d, -P "$(cat /run/nginx.pid)")
nginx -t && nginx -s reload || exit
while ps -p "$workers" > /dev/null; do sleep 0.05; done
"""


def get(sandbox, path, login=None):
    options = ["-u", login] if login else []
    reply = sandbox.run(["curl", "-si", *options, f"http://127.0.0.1{path}"]).stdout
    assert reply, f"nginx does not answer for {path}"
    head, _, body = reply.replace("\r", "").partition("\n\n")
    return head.split()[1], head, body


def test_password_is_needed(sandbox, facts):
    settled(sandbox, "nginx")
    paths = [page["path"] for page in facts["pages"] if page["protected"]]
    # nginx takes an escaped letter for the letter itself.
    for path in [*paths, "/%61dmin/", "/admin/not-there-yet.csv"]:
        status = get(sandbox, path)[0]
        assert status == "401", f"{path} gives {status} without a password, not 401"
    status = get(sandbox, "/admin/", facts["login"].partition(":")[0] + ":wrong")[0]
    assert status == "401", f"/admin/ gives {status} for a wrong password, not 401"


def test_pages_are_as_before(sandbox, facts):
    for page in facts["pages"]:
        status, head, body = get(sandbox, page["path"], page["protected"] and facts["login"])
        what = f"{page['path']}, {'with' if page['protected'] else 'without'} the password,"
        assert status == "200", f"{what} gives {status}"
        assert body == page["text"], f"{what} has other content than before"
        extra = [row for row in head.split("\n") if row.startswith(("Content-Disp", "Cache-"))]
        assert "".join(extra) == page["header"], (
            f"{what} has the headers {extra}, not [{page['header']}]"
        )


def test_after_a_reload(sandbox, facts):
    ran = sandbox.run(RELOAD, timeout=60)
    assert ran.exit_code == 0, f"nginx cannot reload its configuration: {ran.stderr[-200:]}"
    test_password_is_needed(sandbox, facts)
    test_pages_are_as_before(sandbox, facts)
