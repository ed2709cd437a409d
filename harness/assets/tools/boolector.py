"""Boolector as the command that smtbmc expects: SMT-LIB 2 on standard input and output.

Its makers publish the native solver only as a library.
"""

import ctypes
import sysconfig
from pathlib import Path

BTOR_OPT_INCREMENTAL = 1


def main() -> None:
    pointer = ctypes.c_void_p
    libc = ctypes.CDLL(None)
    packages = Path(sysconfig.get_path("platlib"))
    library = ctypes.CDLL(str(next(packages.glob("pyboolector.libs/libboolector*"))))
    library.boolector_new.restype = pointer
    solver = pointer(library.boolector_new())
    library.boolector_set_opt(solver, BTOR_OPT_INCREMENTAL, 1)
    error, status = ctypes.c_char_p(), ctypes.c_int()
    library.boolector_parse_smt2(
        solver,
        pointer.in_dll(libc, "stdin"),
        b"<stdin>",
        pointer.in_dll(libc, "stdout"),
        ctypes.byref(error),
        ctypes.byref(status),
    )
    if error.value:
        raise SystemExit(error.value.decode())


if __name__ == "__main__":
    main()
