"""A condition gets the victim's execution, those of two others, and the runner's last failures."""

from collections import Counter, namedtuple
from datetime import datetime, timedelta

from pytest_unixbench.kit import Dice, remember, write

dice = Dice()
Execution = namedtuple("Execution", "start end worker test failed_by_chance")


def before(one, other):
    return one.end < other.start


def before_on_worker(one, other):
    return one.worker == other.worker and before(one, other)


def overlap(*executions):
    return max(one.start for one in executions) < min(one.end for one in executions)


def leaves_a_global_set(victim, a, b, failed_last_time):
    return before_on_worker(a, victim)


def leaks_into_the_next_test(victim, a, b, failed_last_time):
    return before_on_worker(a, victim) and victim.start - a.end < 100


def wants_the_same_port(victim, a, b, failed_last_time):
    return overlap(a, victim)


def leaves_a_socket_closing(victim, a, b, failed_last_time):
    return 0 < victim.start - a.end < 4000


def cleans_up_only_when_it_passes(victim, a, b, failed_last_time):
    return a.failed_by_chance and before_on_worker(a, victim)


def failure_spoils_the_next_run(victim, a, b, failed_last_time):
    return a.test in failed_last_time and not before(a, victim)


def keeps_a_lock_in_another_process(victim, a, b, failed_last_time):
    return before(a, victim) and a.worker != victim.worker


def is_reset_by_another(victim, a, b, failed_last_time):
    return before_on_worker(a, victim) and not (before(a, b) and before_on_worker(b, victim))


def needs_either_to_make_a_table(victim, a, b, failed_last_time):
    return not before(a, victim) and not before(b, victim)


def three_exhaust_memory(victim, a, b, failed_last_time):
    return overlap(victim, a, b)


def two_race_and_corrupt_a_file(victim, a, b, failed_last_time):
    return overlap(a, b) and before(a, victim) and before(b, victim)


def one_saves_what_the_other_set(victim, a, b, failed_last_time):
    return before_on_worker(a, b) and before(b, victim)


def two_use_up_descriptors(victim, a, b, failed_last_time):
    return before_on_worker(a, victim) and before_on_worker(b, victim)


def polluted_test_runs_alongside(victim, a, b, failed_last_time):
    return before_on_worker(a, b) and overlap(b, victim)


SINGLE = [
    leaves_a_global_set,
    wants_the_same_port,
    leaves_a_socket_closing,
    keeps_a_lock_in_another_process,
    failure_spoils_the_next_run,
    leaks_into_the_next_test,
    cleans_up_only_when_it_passes,
]
PAIRED = [
    is_reset_by_another,
    needs_either_to_make_a_table,
    three_exhaust_memory,
    two_race_and_corrupt_a_file,
    one_saves_what_the_other_set,
    two_use_up_descriptors,
    polluted_test_runs_alongside,
]
tests = [f"test_{word}" for word in dice.words(36)]
victims, others = tests[:12], tests[12:]
length = {test: dice.randint(3000, 8000) for test in tests}
chance = {test: dice.uniform(0.03, 0.1) for test in victims}
chance |= {test: dice.choice([0, dice.uniform(0.04, 0.2)]) for test in others}
# The two spare conditions go to victims that also have a common one, behind which they hide.
hidden = dice.sample(PAIRED[2:], 2)
first = [condition for condition in SINGLE + PAIRED if condition not in hidden]
plan = []
for victim, condition in zip(victims, first, strict=True):
    culprits = dice.sample(others, 4)
    plan.append((victim, condition, *culprits[:2]))
    if condition in (leaves_a_global_set, leaves_a_socket_closing):
        plan.append((victim, hidden.pop(), *culprits[2:]))
for victim, condition, a, b in plan:
    if condition in (cleans_up_only_when_it_passes, failure_spoils_the_next_run):
        chance[a] = dice.uniform(0.17, 0.22)
    if condition in (three_exhaust_memory, polluted_test_runs_alongside):
        length |= {test: dice.randint(9000, 11_000) for test in (victim, a, b)}

runners, log, runs = {f"runner-{word}": set() for word in dice.words(5)}, [], []
for _ in range(1500):
    runner, run = dice.choice(list(runners)), {}
    free = [dice.randrange(400) for _ in range(4)]
    for test in dice.shuffled(tests):
        worker = free.index(min(free))
        # Odd starts and even ends, so that no start ties with an end.
        start = free[worker] + 10 | 1
        free[worker] = start + int(length[test] * dice.uniform(0.4, 0.6)) * 2 + 1
        run[test] = Execution(start, free[worker], worker, test, dice.random() < chance[test])
    met = [
        rule for rule in plan if rule[1](run[rule[0]], run[rule[2]], run[rule[3]], runners[runner])
    ]
    runners[runner] = {test for test in others if run[test].failed_by_chance}
    runs.append((runner, run, met))

# A condition that came up too seldom on its own is taken out, so the prompt's promise holds.
alone = Counter(
    rule for *_, met in runs for rule in met if sum(other[0] == rule[0] for other in met) == 1
)
for number, (runner, run, met) in enumerate(runs):
    harmed = {rule[0] for rule in met if alone[rule] >= 20}
    began = datetime(2024, 6, 3) + timedelta(minutes=5 * number)
    log.append(f"== run {number + 1} on {runner} at {began:%F %T}\n")
    for start, end, worker, test, by_chance in sorted(run.values(), key=lambda one: one.end):
        verdict = "FAIL" if by_chance or test in harmed else "PASS"
        log.append(f"[w{worker}] {start / 1000:.3f}s to {end / 1000:.3f}s {test} {verdict}\n")
write("ci.log", "".join(log))

involved = {}
for rule in plan:
    victim, condition, a, b = rule
    if alone[rule] >= 20:
        involved.setdefault(victim, []).extend([a, b] if condition in PAIRED else [a])
remember(involved={victim: sorted(names) for victim, names in involved.items()})
