"""The net's NEON path gives the bits of this machine's paths. kernels.c runs natively and under QEMU."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support import ROOT

pytestmark = pytest.mark.slow
CROSS_COMPILER, EMULATOR = "aarch64-linux-gnu-gcc", "qemu-aarch64"
FLAGS = ["-O3", "-ffp-contract=off", "-fno-math-errno", "-fno-strict-aliasing"]  # as in setup.py


def digests(program, compiler, *emulator):
    """By the bits of a path's vectors, its digest for each net."""
    source, linking = Path(__file__).with_name("kernels.c"), ["-static"] if emulator else []
    subprocess.run([compiler, *FLAGS, *linking, "-I", ROOT / "search", source, "-o", program], check=True)
    found = {}
    for line in subprocess.check_output([*emulator, program], text=True).splitlines():
        bits, width, scale, digest = line.split()
        found.setdefault(int(bits), {})[width, scale] = digest
    return found


def test_every_path_on_arm_and_here_gives_the_same_bits(tmp_path):
    missing = [name for name in ("cc", CROSS_COMPILER, EMULATOR) if not shutil.which(name)]
    if missing and not os.environ.get("KIBITZ_NEED_QEMU"):
        pytest.skip(f"no {' or '.join(missing)}: install qemu-user and gcc-aarch64-linux-gnu")
    here, arm = digests(tmp_path / "here", "cc"), digests(tmp_path / "arm", CROSS_COMPILER, EMULATOR)
    assert sorted(arm) == [0, 128]
    assert len(set(here[0].values())) == 8
    for found in (*here.values(), *arm.values()):
        assert found == here[0]
