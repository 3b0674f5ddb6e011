"""Tells the projection-bench recorder which Python line each call to Spark comes from.

It wraps no method of a DataFrame, so tracebacks and the names in Spark's UI stay as they are.
"""

import atexit
import os
import sys
import threading
import time

import pyspark
from py4j.java_gateway import JavaMember

_SPARK = os.path.dirname(pyspark.__file__) + os.sep
_PY4J = os.path.dirname(sys.modules["py4j"].__file__) + os.sep
# Calls from these files, or of these methods, make no frame and so are not worth a message.
_COLUMN_FILES = tuple(
    _SPARK + name.replace("/", os.sep)
    for name in ("sql/functions", "sql/column", "sql/classic/column", "sql/window",
                 "sql/classic/window", "sql/utils", "errors/utils"))
_COLUMN_METHODS = frozenset(["apply", "col", "add", "put", "schema", "toSeq"])
_DECORATORS = frozenset(["wrapper", "wrapped", "deco", "inner", "_api", "<lambda>"])

_build_args = JavaMember._build_args
_thread = threading.local()
_at = None
_used = None
_names = {}


def attach(spark):
    """Starts to report lines. Spark must have been started with the recorder's jar."""
    try:
        attach_or_raise(spark)
    except Exception as error:
        print(f"projection-bench cannot watch this job's Python lines: {error!r}", file=sys.stderr)


def attach_or_raise(spark):
    """Like `attach`, but raises if the session's JVM has no recorder."""
    global _at, _used
    recorder = spark._jvm.projectionbench.recorder
    recorder.WatchExtension.attach(spark._jsparkSession)
    if _at is None:
        atexit.register(_report_processor_time)
    _at, _used = recorder.Python.at, recorder.Python.used
    JavaMember._build_args = _before_call


def _before_call(member, *args):
    built = _build_args(member, *args)
    if member is not _at and member is not _used and member.name not in _COLUMN_METHODS:
        try:
            _report_line(sys._getframe(2), member.name)
        except Exception:
            pass  # The job's own call follows, and reports a lost JVM itself.
    return built


def _report_line(frame, method):
    if frame.f_code.co_filename.startswith(_COLUMN_FILES) and method != "broadcast":
        return
    operation = method
    while frame.f_back is not None:
        code = frame.f_code
        package = frame.f_globals.get("__name__", "").partition(".")[0]
        if code.co_filename.startswith(_SPARK) or package == "projectionbench":
            if code.co_name not in _DECORATORS:
                operation = code.co_name
                if code.co_filename.startswith(_COLUMN_FILES) and operation != "broadcast":
                    return
        elif not code.co_filename.startswith(_PY4J):
            break
        frame = frame.f_back
    line = (frame.f_code.co_filename, frame.f_lineno or 0, operation)
    if line != getattr(_thread, "line", None):
        _thread.line = line
        _at(_short_name(line[0]), line[1], operation, _processor_millis())


def _short_name(path):
    """A file's path below the folder that it was imported from, which says nothing of the machine."""
    if path not in _names:
        whole = os.path.abspath(path)
        roots = [os.path.join(os.path.abspath(root), "") for root in sys.path]
        below = [whole[len(root):] for root in roots if whole.startswith(root)]
        _names[path] = min(below, key=len, default=os.path.basename(path))
    return _names[path]


def _processor_millis():
    return min(int(time.process_time() * 1000), 2**31 - 1)


def _report_processor_time():
    try:
        _used(_processor_millis())
    except Exception:
        pass  # The JVM has gone.
