"""Every vector path of the net gives the same bits. kernels.c runs natively, and on emulated processors."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support import ROOT

pytestmark = pytest.mark.slow
HERE = Path(__file__).parent
FLAGS = ["-O3", "-ffp-contract=off", "-fno-math-errno", "-fno-strict-aliasing"]  # as in setup.py
BARE_METAL = ["-static", "-nostdlib", "-fno-pie", "-fno-stack-protector", "-Wl,--build-id=none"]
BOCHS_SETTINGS = """
cpu: model=corei7_icelake_u, reset_on_triple_fault=0
display_library: term
port_e9_hack: enabled=1
floppya: 1_44=boot, status=inserted
optramimage1: file=image, address=0x100000
sound: driver=dummy
panic: action=fatal
"""


def need(packages, *programs):
    missing = [name for name in programs if not shutil.which(name)]
    if missing and not os.environ.get("KIBITZ_NEED_EMULATORS"):
        pytest.skip(f"no {' or '.join(missing)}: install {packages}")


def build(program, compiler, *options):
    subprocess.run(
        [compiler, *FLAGS, "-I", ROOT / "search", HERE / "kernels.c", *options, "-o", program], check=True
    )
    return program


def digests(*command, check=True, **options):
    """By the bits of a path's vectors, its digest for each net."""
    output = subprocess.run(command, stdout=subprocess.PIPE, check=check, timeout=300, **options).stdout
    found = {}
    for bits, width, scale, digest in re.findall(b" ".join([b"([0-9a-f]{16})"] * 4), output):
        found.setdefault(int(bits, 16), {})[width, scale] = digest
    return found


@pytest.fixture(scope="module")
def here(tmp_path_factory):
    need("a C compiler", "cc")
    found = digests(build(tmp_path_factory.mktemp("here") / "program", "cc"))
    assert len(set(found[0].values())) == 8
    return found


def test_every_path_of_this_processor_gives_the_same_bits(here):
    assert here == dict.fromkeys(here, here[0])


def test_neon_gives_them_too(here, tmp_path):
    need("qemu-user and gcc-aarch64-linux-gnu", "qemu-aarch64", "aarch64-linux-gnu-gcc")
    found = digests("qemu-aarch64", build(tmp_path / "program", "aarch64-linux-gnu-gcc", "-static"))
    assert found == dict.fromkeys([0, 128], here[0])


def test_avx_512_gives_them_too(here, tmp_path):
    """QEMU does not emulate AVX-512, and Bochs emulates only a whole PC."""
    need("bochs, bochs-term, bochsbios and vgabios", "bochs", "x86_64-linux-gnu-gcc")
    addresses = "-Wl,--section-start=.boot=0x7c00,-Ttext=0x100000"
    program = build(
        tmp_path / "program", "x86_64-linux-gnu-gcc", *BARE_METAL, addresses, HERE / "boot.S", "-lgcc"
    )
    for name, option in ("boot", "--only-section"), ("image", "--remove-section"):
        subprocess.run(
            ["x86_64-linux-gnu-objcopy", "-O", "binary", option, ".boot", program, tmp_path / name],
            check=True,
        )
    (tmp_path / "bochsrc").write_text(BOCHS_SETTINGS, encoding="utf-8")
    # Bochs exits with a failure even after a proper shutdown.
    found = digests(
        "bochs",
        "-q",
        check=False,
        cwd=tmp_path,
        input=b"continue\nquit\n",
        env=os.environ | {"TERM": "vt100"},
    )
    assert found == dict.fromkeys([0, 128, 256, 512], here[0])
