#!/bin/sh
if [ "${1-}" = --version ]; then
    exec "${0%/*}/python" -I -c 'from importlib.metadata import version; print("Boolector", version("pyboolector"))'
fi
exec "${0%/*}/python" -I "$0.py"
