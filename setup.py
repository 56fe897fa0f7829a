"""Compiles every .pyx file and installs the top-level folders as the namespace `kibitz`.

KIBITZ_BUILD picks the kind of build: `release` (the default) or `sanitized` (AddressSanitizer, and UBSan
with its checks of array bounds).
"""

import os
import platform
import shutil
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

LAYERS = ["cext", "search", "bots", "engine", "arena", "train", "ui"]
KIND = os.environ.get("KIBITZ_BUILD", "release")
SANITIZERS = {
    "release": [],
    "sanitized": ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"],
}
HEADERS = Path("build/headers")


def sources(pattern: str) -> list[Path]:
    return sorted(path for layer in LAYERS for path in Path(layer).rglob(pattern))


def dotted(path: Path) -> str:
    return ".".join(("kibitz", *path.parts))


def compiler_flags() -> list[str]:
    if sys.platform == "win32":
        return ["/O2", "/volatile:ms"]
    flags = ["-O3", "-g0"] if KIND == "release" else ["-O1", "-g1"]
    # POPCNT is part of x86-64-v2, which NumPy needs too. Anything newer is chosen at run time.
    if platform.machine() == "x86_64" and sys.platform != "darwin":
        flags.append("-mpopcnt")
    # Cython drops `const` from its temporaries; GCC and Clang each have a name for the warning.
    quiet = [
        "discarded-qualifiers",
        "incompatible-pointer-types-discards-qualifiers",
        "unknown-warning-option",
    ]
    flags += [f"-Wno-{warning}" for warning in quiet]
    # Without fused multiply-adds, a search gives the same figures on every processor.
    return [*flags, "-ffp-contract=off", "-fno-math-errno", "-fno-strict-aliasing", *SANITIZERS[KIND]]


def stage_headers() -> None:
    """Cython looks a cimport up by its dotted name, so the .pxd files need a folder called `kibitz`."""
    for path in sources("*.pxd") + sources("__init__.py"):
        target = HEADERS / "kibitz" / path
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(path, target)


stage_headers()
extensions = [
    Extension(
        dotted(path.with_suffix("")),
        [path.as_posix()],
        include_dirs=[path.parent.as_posix()],
        depends=[header.as_posix() for header in path.parent.glob("*.h")],
        extra_compile_args=compiler_flags(),
        extra_link_args=SANITIZERS[KIND],
    )
    for path in sources("*.pyx")
]
setup(
    package_dir={"kibitz": "."},
    packages=[dotted(path.parent) for path in sources("__init__.py")],
    package_data={
        "": ["py.typed", "*.pyi", "*.toml", "*.csv", "*.msgpack", "nets/*", "static/**/*", "templates/*"],
        "kibitz.ui.site": ["workers/*"],
    },
    include_package_data=False,
    options={"build_ext": {"parallel": os.cpu_count()}},
    ext_modules=cythonize(
        extensions,
        build_dir="build/c",
        include_path=[str(HEADERS)],
        compiler_directives={"language_level": 3, "cdivision": True, "auto_pickle": False},
    ),
)
