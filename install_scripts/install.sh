#!/bin/sh
# Installs xlpls for this user on macOS or Linux, from the wheel beside this script or else from
# the folder above it. Arguments go to `xlpls install`. With --uninstall, removes all of it again.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
home=${XDG_DATA_HOME:-$HOME/.local/share}/xlpls
export UV_TOOL_DIR="$home/tools" UV_PYTHON_INSTALL_DIR="$home/python" UV_NO_CACHE=1
xlpls=$UV_TOOL_DIR/xlpls/bin/xlpls
uv=$(command -v uv || echo "$home/uv/uv")

if [ "${1:-}" = --uninstall ]; then
    if [ -x "$xlpls" ]; then
        "$xlpls" uninstall
        "$uv" tool uninstall xlpls
    fi
    rm -rf "$home"
    exit
fi

# uv misreads a space or a # in these paths, so they are given from here.
cd "$here"
package=..
for wheel in ./xlpls-*.whl; do
    if [ -f "$wheel" ]; then package=$wheel; fi
done
if [ ! -f versions.txt ] || { [ "$package" = .. ] && [ ! -f ../pyproject.toml ]; }; then
    echo "Some of xlpls' files are missing. Extract the whole download, then run this again." >&2
    exit 1
fi

[ -x "$uv" ] || curl -LsSf https://astral.sh/uv/install.sh | UV_UNMANAGED_INSTALL="$home/uv" sh
# A later Python may have no builds of the listed versions.
"$uv" tool install --reinstall --compile-bytecode --python '>=3.11,<3.15' \
    --constraints versions.txt "$package"
"$uv" tool update-shell 2>/dev/null || true # complains if a previous run has already done it
"$xlpls" install "$@"
