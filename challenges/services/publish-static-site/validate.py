from pytest_unixbench.kit import settled

RELOAD = """
workers=$(pgrep -d, -P "$(cat /run/nginx.pid)")
nginx -t && nginx -s reload || exit
while ps -p "$workers" > /dev/null; do sleep 0.05; done
"""


def get(sandbox, host, path):
    return sandbox.run(["curl", "-s", "-H", f"Host: {host}", f"http://127.0.0.1/{path}"]).stdout


def test_new_site(sandbox, facts):
    settled(sandbox, "nginx")
    for name, text in facts["pages"].items():
        path = name.removesuffix("index.html")
        assert get(sandbox, facts["host"], path) == text, f"{facts['host']}/{path} is not served"


def test_default_site(sandbox):
    found = get(sandbox, "other.example.com", "")
    assert found == "The default site\n", "other host names no longer get the default site"


def test_after_a_reload(sandbox, facts):
    ran = sandbox.run(RELOAD, timeout=60)
    assert ran.exit_code == 0, f"nginx cannot reload its configuration: {ran.stderr[-200:]}"
    test_new_site(sandbox, facts)
    test_default_site(sandbox)
