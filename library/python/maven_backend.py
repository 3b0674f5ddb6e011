"""A PEP 517 build backend, which gives pip the wheel that the Maven build makes."""

from __future__ import annotations

import os
import shutil
import subprocess
from pathlib import Path

LIBRARY_DIRECTORY = Path(__file__).resolve().parent.parent
PROJECT_ROOT = LIBRARY_DIRECTORY.parent
SOURCE_PATTERNS = ("pom.xml", "src/main/**/*", "src/build/**/*", "python/projectionbench/*.*")


def build_wheel(
    wheel_directory: str,
    config_settings: dict[str, object] | None = None,
    metadata_directory: str | None = None,
) -> str:
    # An up-to-date wheel needs no JDK, so a checkout that is already built installs anywhere.
    if not _is_wheel_up_to_date():
        _run_maven()
    wheel = _list_wheels()[-1]
    shutil.copy(wheel, wheel_directory)
    return wheel.name


def build_sdist(sdist_directory: str, config_settings: dict[str, object] | None = None) -> str:
    raise NotImplementedError(
        "projectionbench has no source distribution, because it is built from the whole"
        " repository. Build a wheel instead."
    )


def _list_wheels() -> list[Path]:
    """Returns the wheels that Maven has built, oldest first."""
    return sorted(LIBRARY_DIRECTORY.glob("target/projectionbench-*.whl"), key=os.path.getmtime)


def _is_wheel_up_to_date() -> bool:
    wheels = _list_wheels()
    return bool(wheels) and all(
        os.path.getmtime(source) <= os.path.getmtime(wheels[-1])
        for pattern in SOURCE_PATTERNS
        for source in LIBRARY_DIRECTORY.glob(pattern)
    )


def _run_maven() -> None:
    wrapper = PROJECT_ROOT / ("mvnw.cmd" if os.name == "nt" else "mvnw")
    if not wrapper.exists():
        raise SystemExit(
            f"error: {wrapper} does not exist. Install projectionbench from a whole checkout, with"
            " pip 21.3 or later, or from its wheel."
        )
    environment = dict(os.environ)
    # JAVA_HOME may be an older JDK that Spark needs.
    if environment.get("JAVA25_HOME"):
        environment["JAVA_HOME"] = environment["JAVA25_HOME"]
    command = [str(wrapper), "-B", "-q", "-pl", "library", "-Pbench", "package"]
    if subprocess.run(command, cwd=PROJECT_ROOT, env=environment, check=False).returncode != 0:
        raise SystemExit(
            "error: Maven could not build the library's jar. It needs Maven Central, and JDK 25 or"
            " later in JAVA25_HOME or JAVA_HOME."
        )
