#!/usr/bin/env bash
# usage: check.sh WHEEL VENV
# Installs the wheel into a new virtual environment, and runs the Python tests there.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
wheel=$(realpath "$1")
python3 -m venv "$2"
cd "$2"
unset ETSCOPE_BIN ETSCOPE_PYTHON PYTHONPATH
pins=$root/packaging/wheel/check-requirements.txt
install=(bin/pip install --quiet --disable-pip-version-check --no-compile)

# All but recording must work before PyTorch and ExecuTorch are there.
"${install[@]}" --constraint "$pins" "$wheel"
native=$(echo lib/python*/site-packages/etscope/_native)
"$root/packaging/check-programs.sh" "$native"
bin/etscope --version
bin/etscope-cli --version
bin/python -c 'import sys, etscope; assert not etscope.open(sys.argv[1]).modules.empty' "$native/share/etscope/sample"

"${install[@]}" --requirement "$pins" "${wheel}[executorch]"
# The tests that profile a model would be skipped if these could not be imported.
bin/python -c 'import executorch.exir, executorch.runtime'
bin/pytest --quiet -p no:cacheprovider -rs "$root/tests/python"
