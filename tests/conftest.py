"""Fixtures that every test folder shares."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from poker_advisor import use_one_blas_thread

use_one_blas_thread()
settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow])
settings.load_profile("seeded")

ROOT = Path(__file__).resolve().parent.parent


def need(*programs):
    """Skip when a program is missing, except in CI, where a window test must never be skipped."""
    if missing := [name for name in programs if not shutil.which(name)]:
        give_up = pytest.fail if os.environ.get("POKER_ADVISOR_REQUIRE_WINDOWS") else pytest.skip
        give_up(f"needs {', '.join(missing)}")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """An empty folder for settings and data, so that no test touches the user's own."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("POKER_ADVISOR_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def shared_data():
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the reference data set is not beside this checkout")
    return folder


@pytest.fixture(scope="session")
def poker_live():
    """Run the real command and return the finished process."""

    def run(*arguments, stdin="", **options):
        command = [sys.executable, str(ROOT / "poker_live.py"), *map(str, arguments)]
        return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", check=False, **options)

    return run


@pytest.fixture(scope="session")
def x_server():
    """A private X server with a window manager. Tk keeps its connection open, so one serves the whole run."""
    need("Xvfb", "openbox", "xdotool")
    pytest.importorskip("tkinter")
    quiet = {"stderr": subprocess.DEVNULL}
    arguments = ["Xvfb", "-displayfd", "1", "-screen", "0", "1920x1080x24", "-nolisten", "tcp", "-noreset"]
    server = subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True, **quiet)
    name = f":{server.stdout.readline().strip()}"
    env = {**os.environ, "DISPLAY": name}
    manager = subprocess.Popen(["openbox"], env=env, stdout=subprocess.DEVNULL, **quiet)
    for _ in range(200):
        if subprocess.run(["xdotool", "get_num_desktops"], env=env, capture_output=True).returncode == 0:
            break
        time.sleep(0.05)
    yield name
    for process in (manager, server):
        process.terminate()
        process.communicate()


@pytest.fixture
def display(x_server, monkeypatch):
    monkeypatch.setenv("DISPLAY", x_server)
    return x_server
