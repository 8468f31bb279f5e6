"""Turns a wheel that was built in a conda environment into one that needs only glibc.

It adds Qt's plugins, a font, every library that the programs load, and the licences of them all. auditwheel
cannot do this: it leaves out libstdc++ and GLib, whose releases on the oldest systems are too old for Qt.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import licences

GLIBC_LIBRARIES = {"ld-linux-x86-64.so.2", "libc.so.6", "libdl.so.2", "libm.so.6", "libpthread.so.0", "librt.so.1"}
# There is none for OpenGL, so the system's graphics drivers never meet the bundled libraries.
QT_PLUGINS = [
    "iconengines/libqsvgicon.so",
    "imageformats/libqsvg.so",
    "platforminputcontexts/libcomposeplatforminputcontextplugin.so",
    "platforminputcontexts/libibusplatforminputcontextplugin.so",
    "platforms/libqoffscreen.so",
    "platforms/libqwayland.so",
    "platforms/libqxcb.so",
    "wayland-decoration-client/libbradient.so",
    "wayland-shell-integration/libxdg-shell.so",
]


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def libraries_for(binaries: list[Path], env: Path) -> list[Path]:
    """All that the binaries load, directly or not, but for glibc."""
    libraries: list[Path] = []
    waiting = list(binaries)
    while waiting:
        binary = waiting.pop()
        for name in output_of("patchelf", "--print-needed", binary).split():
            library = env / "lib" / name
            if name in GLIBC_LIBRARIES or library in libraries:
                continue
            if not library.exists():
                sys.exit(f"{binary.name} needs {name}, which is not in {env}")
            libraries.append(library)
            waiting.append(library)
    return libraries


def with_system_paths(binary: bytes, env: Path) -> bytes:
    """Conda writes its own folder into libraries. Point them to the user's fonts, key maps and cursors instead."""
    prefix = bytes(env)

    def moved(string: re.Match[bytes]) -> bytes:
        text = re.sub(re.escape(prefix) + rb"(?=/(etc|usr|var)/)", b"", string[0]).replace(prefix, b"/usr")
        return text.ljust(len(string[0]), b"\0")

    return re.sub(re.escape(prefix) + rb"[^\0]*", moved, binary)


def require_glibc(binary: Path, oldest: str) -> None:
    for version in re.findall(r"\bGLIBC_(\S+)", output_of("x86_64-conda-linux-gnu-objdump", "-p", binary)):
        if [int(part) for part in version.split(".")] > [int(part) for part in oldest.split(".")]:
            sys.exit(f"{binary.name} needs glibc {version}, but the wheel is for {oldest}")


def make_portable(binary: Path, library_folder: Path, env: Path) -> None:
    output_of("x86_64-conda-linux-gnu-strip", "--strip-unneeded", binary)
    # Unlike a RUNPATH, an RPATH wins over LD_LIBRARY_PATH, where users often have another Qt or libstdc++.
    way_up = os.path.relpath(library_folder, binary.parent)
    output_of("patchelf", "--force-rpath", "--set-rpath", f"$ORIGIN/{way_up}", binary)
    binary.write_bytes(with_system_paths(binary.read_bytes(), env))


def bundle(tree: Path, env: Path, glibc: str, qcustomplot: Path) -> None:
    native = tree / "etscope" / "_native"
    programs = sorted((native / "bin").iterdir())
    plugins = [env / "lib/qt6/plugins" / name for name in QT_PLUGINS]
    libraries = plugins + libraries_for(programs + plugins, env)
    copies = [native / library.relative_to(env) for library in libraries]
    for library, copy in zip(libraries, copies, strict=True):
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(library, copy)
    for binary in programs + copies:
        make_portable(binary, native / "lib", env)
        require_glibc(binary, glibc)
    (native / "bin/qt.conf").write_text("[Paths]\nPrefix = ..\nPlugins = lib/qt6/plugins\n")
    font = env / "fonts/DejaVuSans.ttf"
    shutil.copy(font, native / "share/etscope")

    [metadata] = tree.glob("*.dist-info")
    licences.write(metadata / "licenses", [*libraries, font], env, qcustomplot)
    tags = metadata / "WHEEL"
    tags.write_text(tags.read_text().replace("-linux_", f"-manylinux_{glibc.replace('.', '_')}_"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wheel", type=Path)
    parser.add_argument("folder", type=Path, help="where the new wheel goes")
    parser.add_argument("--env", type=Path, required=True, help="the environment that the wheel was built in")
    parser.add_argument("--glibc", required=True, help="the oldest release that the wheel must run on")
    parser.add_argument("--qcustomplot", type=Path, required=True, help="the sources that the window was built with")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        output_of("wheel", "unpack", arguments.wheel, "--dest", scratch)
        [tree] = Path(scratch).iterdir()
        bundle(tree, arguments.env, arguments.glibc, arguments.qcustomplot)
        arguments.folder.mkdir(parents=True, exist_ok=True)
        print(output_of("wheel", "pack", tree, "--dest-dir", arguments.folder), end="")


if __name__ == "__main__":
    main()
