"""Gathers the licences of what the wheel bundles, from the conda packages that it came from."""

import json
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

# Their headers are compiled into the programs, so no bundled file leads to them.
COMPILED_IN = {"cli11", "flatbuffers", "tsl_robin_map", "utfcpp"}
# Texts that a package keeps in an unusual place, as patterns below the environment.
OTHER_TEXTS = {
    "qt6-main": ["lib/qt6/sbom/qtbase-*.spdx", "lib/qt6/sbom/qtsvg-*.spdx"],
    "utfcpp": ["include/utf8.h"],
}
TEXTS_IN_SIBLING = {"libfreetype6": "freetype"}
PUBLIC_DOMAIN = {"libsqlite"}

INDEX_OPENING = """\
etscope is under the GNU General Public License, version 3 or later, whose text is in LICENSE.
The wheel also holds the software below, and each one's licence is in the folder of its name.
QCustomPlot is built from Debian's source package. The others are conda-forge's builds, whose recipes name their
sources; their symbols are stripped and their search paths changed. The libraries are separate files in
etscope/_native/lib, where you may replace them. Portions are copyright The FreeType Project.

"""


@dataclass(frozen=True)
class Package:
    name: str
    release: str
    licence: str
    files: frozenset[Path]
    unpacked: Path


def packages_in(env: Path) -> dict[str, Package]:
    records = [json.loads(path.read_text()) for path in sorted(env.glob("conda-meta/*.json"))]
    return {
        record["name"]: Package(
            name=record["name"],
            release=f"{record['version']} {record['build']}",
            licence=record.get("license", ""),
            files=frozenset(env / name for name in record["files"]),
            unpacked=Path(record["extracted_package_dir"]),
        )
        for record in records
    }


def copy_texts(package: Package, env: Path, folder: Path) -> None:
    folder.mkdir()
    if (package.unpacked / "info/licenses").is_dir():
        shutil.copytree(package.unpacked / "info/licenses", folder, dirs_exist_ok=True)
    texts = [path for path in package.files if path.is_relative_to(env / "share/licenses")]
    texts += [path for pattern in OTHER_TEXTS.get(package.name, []) for path in env.glob(pattern)]
    for text in texts:
        shutil.copy(text, folder)
    if not any(folder.iterdir()):
        sys.exit(f"the wheel would hold {package.name} without its licence, which is not in {package.unpacked}")


def write(folder: Path, bundled: list[Path], env: Path, qcustomplot: Path) -> None:
    packages = packages_in(env)
    owners = {path: package.name for package in packages.values() for path in package.files}
    lines = []
    for name in sorted(COMPILED_IN | {owners[path.resolve()] for path in bundled}):
        lines.append(f"{name} {packages[name].release}: {packages[name].licence}\n")
        if name not in PUBLIC_DOMAIN:
            copy_texts(packages[TEXTS_IN_SIBLING.get(name, name)], env, folder / name)

    (folder / "qcustomplot").mkdir()
    for name in ("GPL.txt", "debian/copyright"):
        shutil.copy(qcustomplot / name, folder / "qcustomplot")
    release = (qcustomplot / "debian/changelog").read_text().split()[1].strip("()")
    lines.append(f"qcustomplot {release}: GPL-3.0-or-later\n")
    (folder / "BUNDLED.txt").write_text(INDEX_OPENING + "".join(sorted(lines)))
