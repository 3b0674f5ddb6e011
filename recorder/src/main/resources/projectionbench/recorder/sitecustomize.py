"""Attaches projectionbench_watch to each Spark session. `watch` puts this file on PYTHONPATH."""

import functools
import importlib
import importlib.machinery
import importlib.util
import os
import sys

_HERE = os.path.dirname(__file__)
_SESSION = "pyspark.sql.session"


class _SessionImporter:
    """Waits for the job to import PySpark, which may not be on the path yet."""

    def find_spec(self, name, path=None, target=None):
        return importlib.machinery.ModuleSpec(name, self) if name == _SESSION else None

    def create_module(self, spec):
        return None

    def exec_module(self, placeholder):
        sys.meta_path.remove(self)
        del sys.modules[_SESSION]
        _attach_to_new_sessions(importlib.import_module(_SESSION).SparkSession)


def _attach_to_new_sessions(session_class):
    create = session_class.__init__

    @functools.wraps(create)
    def create_and_attach(session, *args, **kwargs):
        create(session, *args, **kwargs)
        try:
            importlib.import_module("projectionbench_watch").attach_or_raise(session)
        except Exception:
            pass  # This JVM has no recorder. `watch` says so when the job ends.

    session_class.__init__ = create_and_attach


def _run_the_hidden_sitecustomize():
    others = [folder for folder in sys.path if os.path.abspath(folder) != _HERE]
    spec = importlib.machinery.PathFinder.find_spec("sitecustomize", others)
    if spec is not None:
        module = importlib.util.module_from_spec(spec)
        sys.modules["sitecustomize"] = module
        spec.loader.exec_module(module)


sys.meta_path.insert(0, _SessionImporter())
_run_the_hidden_sitecustomize()
