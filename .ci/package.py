"""Builds grid-judge for this system, as a wheel and as a plain archive of the same binary.

usage: python .ci/package.py FOLDER, after `pip install -r .ci/requirements.txt`
"""

import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

CRATE = Path(__file__).resolve().parent.parent / "crates" / "grid-judge"
DOCUMENTS = ["LICENSE", "README.md", "README.ko.md", "CHANGELOG.md"]


def build_wheel(folder: Path) -> Path:
    command = [sys.executable, "-m", "maturin", "build", "--release", "--out", str(folder)]
    environment = dict(os.environ)
    if sys.platform == "linux":
        # Zig links against glibc 2.17, so that the binary runs on distributions older than this one.
        command += ["--zig", "--compatibility", "manylinux2014"]
    elif sys.platform == "darwin":
        command += ["--target", "universal2-apple-darwin"]
    else:
        # With the C runtime linked in, the binary needs no DLL from Visual Studio.
        environment["RUSTFLAGS"] = "-C target-feature=+crt-static"

    subprocess.run(command, cwd=CRATE, env=environment, check=True)
    [wheel] = folder.glob("*.whl")
    return wheel


def make_archive(wheel: Path) -> None:
    """Puts the wheel's binary and the manual in an archive beside the wheel."""
    _, version, _, _, platforms = wheel.stem.split("-")
    name = f"grid-judge-{version}-{platforms.split('.')[-1]}"

    with tempfile.TemporaryDirectory() as scratch, zipfile.ZipFile(wheel) as packed:
        contents = Path(scratch) / name
        shutil.copytree(CRATE / "docs", contents / "docs")
        for document in DOCUMENTS:
            shutil.copy(CRATE / document, contents)

        [member] = [path for path in packed.namelist() if "/scripts/" in path]
        binary = contents / Path(member).name
        binary.write_bytes(packed.read(member))
        binary.chmod(0o755)

        kind = "zip" if sys.platform == "win32" else "gztar"
        shutil.make_archive(str(wheel.parent / name), kind, root_dir=scratch, base_dir=name)


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    folder = Path(sys.argv[1]).resolve()
    if folder.exists() and any(folder.iterdir()):
        sys.exit(f"{folder} is not empty; name a new or an empty folder")
    make_archive(build_wheel(folder))


if __name__ == "__main__":
    main()
