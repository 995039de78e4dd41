"""A real cluster on the loopback address. Its workers run in a folder of their own."""

import subprocess
import sys

import pytest

from trfkit.generator.run import Run
from trfkit.generator.settings import Settings, Span

distributed = pytest.importorskip("distributed")

WORKER = ["--host", "127.0.0.1", "--nthreads", "1", "--no-nanny", "--no-dashboard"]


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@pytest.fixture
def cluster(tmp_path):
    elsewhere = tmp_path / "workers"
    elsewhere.mkdir()
    with distributed.LocalCluster(
        n_workers=0,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",  # only its health routes; the dashboard is off
        scheduler_kwargs={"dashboard": False},
    ) as local:
        address = local.scheduler_address
        command = [sys.executable, "-m", "distributed.cli.dask_worker", address, *WORKER]
        workers = [
            subprocess.Popen(command, cwd=elsewhere, stderr=subprocess.DEVNULL) for _ in range(2)
        ]
        try:
            local.wait_for_workers(2, timeout=120)
            yield address, workers
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()


def test_a_cluster_gives_the_local_results_though_a_worker_is_killed(
    cluster, cli, tmp_path, monkeypatch
):
    address, workers = cluster
    monkeypatch.chdir(tmp_path)
    flags = "--players", 8, "--rounds", 4, "-n", 150, "--seed", 3
    assert cli("rtg", *flags, "--out", "local", "--jobs", 1).code == 0

    (tmp_path / "remote").mkdir()
    run = Run(Settings(Span(8, 8), Span(4, 4)), 3, "remote")
    for done, made in enumerate(run.events(range(1, 151), scheduler=address)):
        assert made.report.status == "conforms"
        if done == 10:
            workers[0].kill()
    assert contents(tmp_path / "remote") == contents(tmp_path / "local")

    check = "check", "local", "missing.trf", "--format", "json"
    remote = cli(*check, "--scheduler", address)
    local = cli(*check, "--jobs", 1)
    assert (remote.code, remote.out) == (5, local.out)


def test_a_malformed_address_is_wrong_usage(cli, tmp_path):
    outcome = cli("rtg", "--scheduler", "nonsense://127.0.0.1", "--out", tmp_path / "out")
    assert (outcome.code, "not a scheduler's address" in outcome.err) == (2, True)
    assert not (tmp_path / "out").exists()
