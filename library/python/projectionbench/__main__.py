"""Prints the jar's path: spark-submit --jars "$(python -m projectionbench)" job.py"""

from ._jar import get_jar_path

if __name__ == "__main__":
    print(get_jar_path())
