"""Real processes: on this machine, and on a Dask cluster that the test starts on loopback."""

import json
import signal
import subprocess
import sys
import time
from contextlib import ExitStack
from threading import Event

import pytest

from game.lab.execution import workers
from game.lab.execution.cluster import Cluster
from game.lab.execution.workers import LocalWorkers, WorkersLostError
from tests.lab.bench import played, study_of, write_bots, write_duel

LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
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
    worker = ("-m", "dask", "worker", "--nthreads", 1, "--no-nanny", "--local-directory", home)
    processes = [start("-m", "dask", "scheduler", "--port", 0, *common, **keys)]
    processes += [start(*worker, *common, **keys) for _ in range(2)]
    wait_for(lambda: card.exists() and card.read_text().endswith("}"))
    return json.loads(card.read_text())["address"], processes


def test_the_json_is_the_same_on_one_job_two_jobs_and_a_cluster_though_workers_die(dask, tmp_path):
    address, (scheduler, *hands) = dask
    duel, bots, fuse = write_duel(tmp_path), write_bots(tmp_path), tmp_path / "fuse"
    one, two, whole, maimed, doomed = (study_of(duel, 12, f"{bots}:Fused") for _ in range(5))
    duel.unlink()
    bots.unlink()  # No worker needs the user's files.

    expected = played(one, LocalWorkers(1))
    assert (expected["games"], expected["errors"]) == (12, [])
    fuse.touch()
    assert played(two, LocalWorkers(2)) == expected
    assert not fuse.exists()

    cluster = Cluster(address)
    wait_for(lambda: cluster.capacity() == 4)
    assert played(whole, cluster) == expected
    fuse.touch()
    assert played(maimed, Cluster(address)) == expected
    assert [hand.poll() for hand in hands].count(1) == 1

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


def test_pitfall_16_a_game_that_ends_its_process_is_counted_and_spares_the_others(tmp_path):
    duel, bots = write_duel(tmp_path), write_bots(tmp_path)
    raised = played(study_of(duel, 3, f"{bots}:Clumsy"))
    died = played(study_of(duel, 3, f"{bots}:Fatal"), LocalWorkers(1))
    assert 0 < len(died["errors"]) < 3
    assert [each["seed"] for each in died["errors"]] == [each["seed"] for each in raised["errors"]]
    assert died["errors"][0]["error"].startswith("WorkerDiedError")
    assert died["units"] == raised["units"]


def test_a_game_that_cannot_be_interrupted_has_its_process_killed(tmp_path, monkeypatch):
    monkeypatch.setattr(workers, "_GRACE", 0.5)
    asleep = f"{write_bots(tmp_path, 'Asleep.choose = lambda self, *_: self.mishap()')}:Asleep"
    found = played(study_of(write_duel(tmp_path), 1, asleep, timeout=0.1), LocalWorkers(1))
    assert found["errors"][0]["error"].startswith("EndlessGameError")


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
