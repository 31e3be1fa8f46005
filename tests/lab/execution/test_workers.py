"""Real processes: on this machine, and on a Dask cluster that the test starts on loopback."""

import gc
import json
import os
import signal
import subprocess
import sys
import time
import weakref
from contextlib import ExitStack
from threading import Event

import psutil
import pytest

from game.lab.batch import Batch, Seats
from game.lab.execution import workers
from game.lab.execution.cluster import Cluster
from game.lab.execution.worker import WorkerContext
from game.lab.execution.workers import GAMES_AHEAD, LocalWorkers, WorkersLostError
from game.scenarios.loading import load_scenario
from tests.lab.helpers import always_failing, played, study_of, write_bots, write_duel
from tests.paths import TESTS

LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
ENDLESS = "EndlessGameError: the game did not end within 0.1 s"
SCRIPT = """
import json, multiprocessing
from game.api import simulate
multiprocessing.set_start_method("spawn")
print(json.dumps(simulate({duel!r}, games=2, red=Steady(), jobs=1)))
"""


def wait_for(condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.fixture
def start(tmp_path):
    """Starts a Python that does not outlive the test."""

    def run(*words, **keys):
        process = stack.enter_context(subprocess.Popen([sys.executable, *map(str, words)], **keys))
        stack.callback(process.kill)
        return process

    with ExitStack() as stack:
        yield run


@pytest.fixture
def dask(start, tmp_path):
    """The address of a scheduler with two workers, and the three processes."""
    home = tmp_path / "elsewhere"
    home.mkdir()
    card, keys = home / "scheduler.json", {"cwd": home, "stderr": subprocess.DEVNULL}
    common = (*LOOPBACK, "--scheduler-file", card)
    worker = ("-m", "dask", "worker", "--nthreads", 1, "--local-directory", home)
    processes = [start("-m", "dask", "scheduler", "--port", 0, *common, **keys)]
    processes += [start(*worker, nanny, *common, **keys) for nanny in ("--nanny", "--no-nanny")]
    wait_for(lambda: card.exists() and card.read_text().endswith("}"))
    return json.loads(card.read_text())["address"], processes


def test_the_json_is_the_same_on_one_job_two_jobs_and_a_cluster_though_workers_die(dask, tmp_path):
    address, (scheduler, _, worker) = dask
    duel, bots, fuse = write_duel(tmp_path), write_bots(tmp_path), tmp_path / "fuse"
    one, two, whole, maimed, bereft, doomed = (
        study_of(duel, 12, f"{bots}:Fused") for _ in range(6)
    )
    stuck = study_of(duel, 1, always_failing(tmp_path, "Stuck"), timeout=0.1)
    rout = write_duel(tmp_path, red=6, blue=1, file="rout")
    sure = [study_of(rout, 400, until_sure=True) for _ in range(3)]
    duel.unlink()
    bots.unlink()  # No worker needs the user's files.

    expected = played(one, LocalWorkers(1))
    assert (expected["games"], expected["errors"]) == (12, [])
    fuse.touch()
    assert played(two, LocalWorkers(2)) == expected
    assert not fuse.exists()

    cluster = Cluster(address)
    wait_for(lambda: cluster.capacity() == 2 * GAMES_AHEAD)
    assert played(whole, cluster) == expected
    fuse.touch()
    assert played(maimed, Cluster(address)) == expected
    assert not fuse.exists()

    hands = LocalWorkers(1), LocalWorkers(2), Cluster(address)
    first, *others = map(played, sure, hands)
    assert (others, first["games"] <= 100) == ([first, first], True)

    with Cluster(address) as cluster:
        for outcomes in bereft.play(cluster, Event()):
            bereft.add(outcomes)
            worker.kill()
    assert bereft.as_json() == [expected]

    assert played(stuck, Cluster(address))["errors"] == [{"seed": 1, "error": ENDLESS}]

    with Cluster(address) as cluster:
        rounds = doomed.play(cluster, Event())
        next(rounds)
        scheduler.kill()
        with pytest.raises(WorkersLostError, match="the scheduler has gone"):
            list(rounds)


def test_a_script_with_its_own_bot_needs_no_main_guard_under_spawn(start, tmp_path):
    duel = write_duel(tmp_path)
    script = write_bots(tmp_path, SCRIPT.format(duel=str(duel)))
    out, _ = start(script, stdout=subprocess.PIPE).communicate(timeout=90)
    assert (
        json.loads(out)["units"]
        == played(study_of(duel, 2, f"{write_bots(tmp_path)}:Steady"))["units"]
    )


@pytest.mark.parametrize("bot", ["Fatal", "Quitter"])
def test_a_game_that_ends_its_process_is_counted_and_spares_the_others(tmp_path, bot):
    duel, bots = write_duel(tmp_path), write_bots(tmp_path)
    raised = played(study_of(duel, 3, f"{bots}:Clumsy"))
    died = played(study_of(duel, 3, f"{bots}:{bot}"), LocalWorkers(1))
    assert 0 < len(died["errors"]) < 3
    assert [each["seed"] for each in died["errors"]] == [each["seed"] for each in raised["errors"]]
    assert died["errors"][0]["error"].startswith("WorkerDiedError")
    assert died["units"] == raised["units"]


def test_a_game_that_cannot_be_interrupted_has_its_process_killed(tmp_path, monkeypatch):
    monkeypatch.setattr(workers, "_GRACE_SECONDS", 2)
    study = study_of(write_duel(tmp_path), 2, always_failing(tmp_path, "StuckInC"), timeout=0.1)
    assert [each["error"] for each in played(study, LocalWorkers(1))["errors"]] == [ENDLESS] * 2


def test_a_game_that_is_out_of_time_is_saved_as_it_stood(tmp_path):
    stuck = always_failing(tmp_path, "Stuck")
    study = study_of(write_duel(tmp_path), 1, stuck, keeps_saves=True, timeout=0.1)
    with LocalWorkers(1) as pool:
        [[outcome]] = study.play(pool, Event())
    assert (outcome.error, bool(outcome.save)) == (ENDLESS, True)


def test_closing_the_pool_ends_workers_that_are_busy(tmp_path):
    batch = Batch(
        load_scenario(write_duel(tmp_path)),
        Seats.of(always_failing(tmp_path, "StuckInC"), "random"),
    )
    before = {*psutil.Process().children()}
    with LocalWorkers(2) as pool:
        wait_for(pool.submit(batch, 1).running)
        children = {*psutil.Process().children()} - before
        started = [each for each in children if "resource_tracker" not in each.cmdline()[-1]]
    assert [each.is_running() for each in started] == [False, False]


def test_workers_that_cannot_start_are_reported(tmp_path, monkeypatch):
    def refuse(_):
        raise OSError("no room")

    monkeypatch.setattr(WorkerContext.Process, "start", refuse)
    with pytest.raises(WorkersLostError, match="no room; try fewer --jobs"):
        played(study_of(write_duel(tmp_path), 1), LocalWorkers(1))


def test_no_worker_imports_a_file_from_the_current_folder(start, tmp_path):
    for name in ("random", "signal"):
        (tmp_path / f"{name}.py").write_text("open('imported', 'w')")
    words = "sim", write_duel(tmp_path), "-n", 1, "--jobs", 1
    keys = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(TESTS.parent)}}
    sim = start("-P", "-m", "game", *words, stdout=subprocess.DEVNULL, **keys)
    assert (sim.wait(90), (tmp_path / "imported").exists()) == (0, False)


def test_a_bot_whose_module_cannot_be_sent_is_imported_instead(tmp_path):
    bots = write_bots(tmp_path, "import threading\nSteady.lock = threading.Lock()")
    assert played(study_of(write_duel(tmp_path), 2, f"{bots}:Steady"))["errors"] == []


@pytest.mark.skipif(sys.platform == "win32", reason="there Ctrl+C goes to a whole console")
def test_ctrl_c_gives_the_results_so_far(start, tmp_path):
    kept, bot = tmp_path / "kept", f"{write_bots(tmp_path)}:Steady"
    words = "sim", write_duel(tmp_path), "-n", 10**6, "--jobs", 1, "--red", bot, "--keep", kept
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    sim = start("-c", "from game.cli import main; main()", *words, "--json", **pipes)
    wait_for(lambda: len(list(kept.glob("*.json"))) >= 5)
    sim.send_signal(signal.SIGINT)
    out, err = sim.communicate(timeout=60)
    found = json.loads(out)
    assert (sim.returncode, found["complete"], found["errors"]) == (130, False, [])
    assert found["games"] == len(list(kept.glob("*.json")))
    assert "a bot may print" in err
    assert "Traceback" not in err


def test_the_pools_locks_outlast_workers_that_are_still_starting():
    context = WorkerContext()
    lock = weakref.ref(context.RLock())
    gc.collect()
    assert lock() is not None
