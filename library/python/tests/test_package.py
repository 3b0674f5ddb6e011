"""Tests of the installed wheel, which start no JVM."""

import base64
import hashlib
import importlib.metadata
import subprocess
import sys
import unittest
import zipfile

import projectionbench


class PackageTest(unittest.TestCase):
    def test_contains_the_jar(self):
        with zipfile.ZipFile(projectionbench.get_jar_path()) as jar:
            self.assertIn("projectionbench/Projections.class", jar.namelist())

    def test_prints_the_jar_path_without_pyspark(self):
        # -S leaves site-packages, which has PySpark, off the path.
        output = subprocess.check_output([sys.executable, "-S", "-m", "projectionbench"], text=True)
        self.assertEqual(output.strip(), projectionbench.get_jar_path())

    def test_the_record_has_the_hash_of_each_file(self):
        files = [file for file in importlib.metadata.files("projectionbench") if file.hash]
        self.assertIn("py.typed", [file.name for file in files])
        for file in files:
            digest = base64.urlsafe_b64encode(hashlib.sha256(file.read_binary()).digest())
            self.assertEqual(file.hash.value, digest.decode().rstrip("="), file)
