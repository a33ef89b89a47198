"""Fixtures shared by the tests that run the built program."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path

import fired
import pytest

REPOSITORY = Path(__file__).resolve().parents[2]
# Read at import, because every test runs with LINKDOCTOR_* cleared.
PROGRAM = Path(os.environ.get("LINKDOCTOR_BIN") or REPOSITORY / "build/bin/linkdoctor").resolve()


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "fires(*rules): the rules that only this test may fire")
    config.pluginmanager.register(fired)


def pytest_sessionfinish(session: pytest.Session) -> None:
    fired.check_session(session, PROGRAM)


@pytest.fixture(scope="session")
def linkdoctor() -> str:
    """The absolute path of the program under test."""
    if not PROGRAM.is_file():
        pytest.fail(f"{PROGRAM} does not exist: build it, or set LINKDOCTOR_BIN", pytrace=False)
    return str(PROGRAM)


@pytest.fixture(scope="session")
def require() -> Callable[..., None]:
    """Skips the test unless every named tool is on PATH and every absolute path exists."""

    def skip_unless_present(*needs: str) -> None:
        missing = [
            need
            for need in needs
            if not (os.path.exists(need) if os.path.isabs(need) else shutil.which(need))
        ]
        if missing:
            pytest.skip(f"not installed: {', '.join(missing)}")

    return skip_unless_present


@pytest.fixture(autouse=True)
def clean_environment(monkeypatch: pytest.MonkeyPatch) -> None:
    """Keeps the caller's settings, and a CI runner's, from changing what the program prints."""
    for name in list(os.environ):
        if name.startswith(("LINKDOCTOR_", "GITHUB_")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("LINKDOCTOR_LANG", "en")
