"""Bitwuzla as the command that smtbmc expects: SMT-LIB 2 on standard input and output.

Its makers publish it to PyPI only as a library.
"""

import sys

import bitwuzla


def main() -> None:
    if "--version" in sys.argv:
        print("Bitwuzla", bitwuzla.version())
    elif "--help" in sys.argv:
        # By this option, smtbmc tells a current Bitwuzla from an old one.
        print("usage: bitwuzla [--lang smt2] < input")
    else:
        bitwuzla.Parser(bitwuzla.TermManager(), bitwuzla.Options()).parse("<stdin>")


if __name__ == "__main__":
    main()
