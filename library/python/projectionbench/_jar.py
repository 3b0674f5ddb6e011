"""The location of the library's jar in the installed package."""

from pathlib import Path


def get_jar_path() -> str:
    """Returns the absolute path of the library's jar, for spark.jars or --jars."""
    directory = Path(__file__).resolve().parent / "jars"
    for jar in directory.glob("projection-bench-library-*.jar"):
        return str(jar)
    raise FileNotFoundError(
        f"{directory} does not contain the projection-bench-library jar. Install projectionbench"
        " with pip, rather than importing it from a source directory or an archive."
    )
