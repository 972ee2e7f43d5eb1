"""Harbor and Terminal-Bench tasks of our own. The image has no Python, and needs no registry."""

FROM = "FROM debian:bookworm-slim\n"
NO_NETWORK = '[environment]\nnetwork_mode = "no-network"\n'


def rewarding(condition):
    return (
        f"#!/bin/bash\nif {condition}; then echo 1; else echo 0; fi > /logs/verifier/reward.txt\n"
    )


PLAIN = {
    "instruction.md": "<!-- a canary -->\n\nWrite 42 to out.\n",
    "task.toml": '[metadata]\ndifficulty = "easy"\ncategory = "demo"\n',
    "environment/Dockerfile": FROM + "WORKDIR /app\n",
    "solution/solve.sh": "#!/bin/bash\necho 42 > out\n",
    "tests/test.sh": rewarding('[ "$(cat /app/out)" = 42 ]'),
}
SETTINGS = PLAIN | {
    "task.toml": """
[agent]
user = "ada"
[verifier]
env = { WHO = "${NOT_SET:-judge}" }
[solution]
env = { WORD = "said" }
[environment]
workdir = "/srv"
memory = "512M"
env = { PLACE = "task" }
healthcheck = { command = "test -e /tmp/ready", interval_sec = 1, retries = 30 }
""",
    "environment/start": '#!/bin/sh\nsleep 0.5; touch /tmp/ready; exec "$@"\n',
    "environment/Dockerfile": FROM
    + "RUN useradd ada && chown ada /srv\nENV MADE=image\nCOPY start /start\n"
    + 'ENTRYPOINT ["sh", "/start"]\n',
    "solution/solve.sh": '#!/bin/bash\necho "$(id -un) $MADE $PLACE $WORD" /tmp/read? > out\n',
    "tests/test.sh": rewarding(
        '[ "$(cat out) $WHO $PWD $UID" = "ada image task said /tmp/ready judge /srv 0" ]'
    ),
}
PARTIAL = PLAIN | {
    "tests/test.sh": """#!/bin/bash
echo 1 > /logs/verifier/reward.txt
echo "{\\"reward\\": $(test -e out && echo 0.75 || echo 0)}" > /logs/verifier/reward.json
"""
}
APART = PLAIN | {
    "task.toml": 'artifacts = ["/app/out"]\n[verifier]\nenvironment_mode = "separate"\n',
    "solution/solve.sh": "#!/bin/bash\necho 42 | tee out /logs/artifacts/copy /app/stays\n",
    "tests/test.sh": rewarding("cmp /app/out /logs/artifacts/copy && [ ! -e /app/stays ]"),
}
OWN_VERIFIER_IMAGE = APART | {"tests/Dockerfile": FROM + "COPY test.sh /tests/test.sh\n"}
SERVE = """use IO::Socket::INET;
$server = IO::Socket::INET->new(LocalPort => 7000, Listen => 5, ReuseAddr => 1);
open F, ">/tmp/up"; close F;
while ($client = $server->accept) { print $client "$ENV{WORD}\\n"; close $client }
"""
SERVICES = PLAIN | {
    "environment/serve.pl": SERVE,
    "environment/docker-compose.yaml": """
services:
  main:
    depends_on:
      store: {condition: service_healthy}
      seeder: {condition: service_completed_successfully}
    volumes: ["shared:/shared:ro"]
  seeder:
    image: debian:bookworm-slim
    command: sh -c 'printf 4 > /shared/first'
    volumes: ["shared:/shared"]
  store:
    image: debian:bookworm-slim
    command: [perl, /serve.pl]
    environment: ["WORD=${NOT_SET:-2}"]
    volumes: ["./serve.pl:/serve.pl"]
    healthcheck: {test: test -e /tmp/up, interval: 200ms, retries: 100}
volumes:
  shared:
""",
    "solution/solve.sh": "#!/bin/bash\ncat /shared/first - < /dev/tcp/store/7000 > out\n",
}
HARBOR = {
    "plain": PLAIN,
    "settings": SETTINGS,
    "partial": PARTIAL,
    "apart": APART,
    "own-verifier-image": OWN_VERIFIER_IMAGE,
    "services": SERVICES,
}

BENCH = {
    "task.yaml": "instruction: Write 42 to out.\ndifficulty: hard\nmax_test_timeout_sec: 30\n",
    "Dockerfile": FROM + "WORKDIR /app\nRUN echo 'export FROM_RC=4' >> /root/.bashrc\n",
    "docker-compose.yaml": """
services:
  client:
    build: {dockerfile: Dockerfile}
    image: ${T_BENCH_TASK_DOCKER_CLIENT_IMAGE_NAME}
    container_name: ${T_BENCH_TASK_DOCKER_CLIENT_CONTAINER_NAME}
    command: ["sh", "-c", "sleep infinity"]
    environment: ["TEST_DIR=${T_BENCH_TEST_DIR}"]
    volumes: ["${T_BENCH_TASK_LOGS_PATH}:${T_BENCH_CONTAINER_LOGS_PATH}"]
""",
    "solution.sh": "echo ${FROM_RC}2 > out\n",
    "tests/expected": "42\n",
    "run-tests.sh": 'cmp out $TEST_DIR/expected && how=passed; echo "1 ${how:-failed} in 1s"',
}
TYPED = BENCH | {
    "solution.sh": None,
    "solution.yaml": "- {command: cat > out}\n- {command: '42'}\n"
    "- {command: C-d, append_enter: false, block: true}\n",
}
