#!/bin/sh
exec "${0%/*}/python" -I "$0_command.py" "$@"
