"""Release 0.1.1, built from this repository's history: its package, and its model of the MEGA65."""
import os
import subprocess
import unittest

from tests.support.server import BUILD

COMMIT = "0d613e64d49c26ae34cbeb93a7fdf32435da10a7"
FOLDER = BUILD / "tests" / "release-0.1.1"
MODEL = FOLDER / "build" / "tests" / "bin" / "mega65-model"
STEPS = f"""
cmake -S . -B build -DROGUED_TESTS=ON
cmake --build build --parallel {os.cpu_count()} --target mega65-model
cmake -S . -B build -DROGUED_TESTS=OFF
cmake --build build --parallel {os.cpu_count()}
cpack --config build/CPackConfig.cmake
"""


def build():
    """Returns the package, which is kept for the next run. Skips the test if the commit is not here."""
    if not any(FOLDER.glob("*.deb")):
        source = subprocess.run(["git", "archive", COMMIT], capture_output=True, check=False)
        if source.returncode != 0:
            raise unittest.SkipTest(f"this copy of the source does not have 0.1.1, which is commit {COMMIT}")
        FOLDER.mkdir(exist_ok=True)
        subprocess.run(["tar", "-x"], input=source.stdout, cwd=FOLDER, check=True)
        subprocess.run(["sh", "-ec", STEPS], cwd=FOLDER, stdout=subprocess.DEVNULL, umask=0o022, check=True)
    return next(FOLDER.glob("*.deb"))
