"""Locks the tools: resolves each `.in` file, and writes every package with its SHA-256 as `.txt`.

Run it on Linux on x86-64 with micromamba on PATH, after editing an `.in` file.
"""

import json
import subprocess
import tempfile
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent


def report(*command: str | Path) -> Any:
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def wanted(name: str) -> list[str]:
    return (HERE / f"{name}.in").read_text().split()


def write(name: str, lines: set[str]) -> None:
    title = f"# Written by lock.py from {name}.in."
    (HERE / f"{name}.txt").write_text("\n".join([title, *sorted(lines), ""]))


def conda_packages(prefix: Path) -> set[str]:
    channel = ["--override-channels", "--channel", "conda-forge"]
    report("micromamba", "create", "--yes", "--json", *channel, "-p", prefix, *wanted("conda"))
    records = (json.loads(path.read_text()) for path in prefix.glob("conda-meta/*.json"))
    return {"{name}=={version}={build} {sha256}".format_map(record) for record in records}


def pip_packages(prefix: Path, requirements: list[str]) -> set[str]:
    install = ["-I", "-m", "pip", "install", "--prefer-binary", "--no-build-isolation"]
    dry_run = ["--dry-run", "--ignore-installed", "--no-cache-dir", "--quiet", "--report=-"]
    plan = report(prefix / "bin/python", *install, *dry_run, *requirements)
    return {
        "{name}=={version}".format_map(package["metadata"]).lower().replace("_", "-")
        + f" --hash=sha256:{package['download_info']['archive_info']['hashes']['sha256']}"
        for package in plan["install"]
    }


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        prefix = Path(folder) / "env"
        write("conda", conda_packages(prefix))
        locked = pip_packages(prefix, wanted("pip"))
        write("pip", locked)
        write("cell-library", pip_packages(prefix, ["--no-deps", *wanted("cell-library")]))
        write("pip-build", pip_packages(prefix, ["--no-deps", *wanted("pip-build")]))
        install = ["-I", "-m", "pip", "install", "--quiet", "--no-deps", "--requirement"]
        subprocess.run([prefix / "bin/python", *install, HERE / "pip-build.txt"], check=True)
        main_pins = [line.split()[0] for line in locked]
        write("pip-dev", pip_packages(prefix, main_pins + wanted("pip-dev")) - locked)


if __name__ == "__main__":
    main()
