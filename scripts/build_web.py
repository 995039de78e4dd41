"""Build the browser page: python scripts/build_web.py --out trfkit.html.

Needs node and npm, and trfkit installed. Downloads are kept in build/web.
"""

import argparse
import base64
import gzip
import hashlib
import json
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import zipfile
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path

from jinja2 import FileSystemLoader

from trfkit.web import rendering

ROOT = Path(__file__).parent.parent
PAGE = ROOT / "trfkit" / "web" / "page"
WORK = ROOT / "build" / "web"
PYODIDE = WORK / "node_modules" / "pyodide"

PURE_LIBRARIES = "anyascii", "charset-normalizer", "jinja2", "lark", "lazy-loader", "markupsafe"
COMPILED_LIBRARY, COMPILED_VERSION = "msgspec", "0.23.0"  # few versions have a WebAssembly wheel
RUNTIME_FILES = "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"
UNUSED_STDLIB = re.compile(
    r"(_pydatetime|_pydecimal|_pyio|_pyrepl|doctest|ftplib|imaplib|mailbox|optparse|pdb|pickletools"
    r"|pydoc|pydoc_data|smtplib|sqlite3|unittest|wsgiref|xml|xmlrpc)[./]"
)
NOT_BUNDLED = shutil.ignore_patterns("__pycache__", "cli", "page")

# No source is named that could be on a network. The worker and its modules are made from the page.
POLICY = (
    "default-src 'none'; script-src 'sha256-{script}' 'wasm-unsafe-eval' blob:; "
    "worker-src data: blob:; style-src 'unsafe-inline'; img-src data:; "
    "form-action 'none'; base-uri 'none'"
)


def install_tools() -> None:
    """The pinned npm packages, beside a copy of the page's sources."""
    lock = WORK / "package-lock.json"
    known = lock.read_bytes() if lock.exists() and PYODIDE.exists() else b""
    shutil.copytree(PAGE, WORK, dirs_exist_ok=True)
    if lock.read_bytes() != known:
        _run("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund")


def lint() -> None:
    """Check the JavaScript's style and types."""
    _run("npm", "run", "--silent", "lint")


def build() -> str:
    """The page."""
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())
    with tempfile.TemporaryDirectory() as scratch:
        stage = Path(scratch)
        _gather_packages(stage / "packages", lock["info"])
        with zipfile.ZipFile(PYODIDE / "python_stdlib.zip") as stdlib:
            needed = [name for name in stdlib.namelist() if not UNUSED_STDLIB.match(name)]
            stdlib.extractall(stage / "stdlib", needed)
        _run("node", "compile.mjs", scratch)
        parts = {name: (PYODIDE / name).read_bytes() for name in RUNTIME_FILES}
        parts["pyodide-lock.json"] = json.dumps({**lock, "packages": {}}).encode()
        parts["python_stdlib.zip"] = _stored_zip(stage / "stdlib", stage / "stdlib.zip")
        parts["packages"] = _archive(stage / "packages")
    script = (PAGE / "page.js").read_text("utf-8")
    styles = ROOT / "trfkit" / "reports" / "templates" / "style.css", PAGE / "page.css"
    template = rendering.environment(FileSystemLoader(PAGE)).get_template("index.html")
    return template.render(
        policy=POLICY.format(script=_base64(hashlib.sha256(script.encode()).digest())),
        style="".join(path.read_text("utf-8") for path in styles),
        script=script,
        worker=_base64((PAGE / "worker.js").read_bytes()),
        sample=(PAGE / "sample.trf").read_text("utf-8"),
        parts=[(name, _base64(gzip.compress(data, 6, mtime=0))) for name, data in parts.items()],
        licences=list(_licences()),
    )


def _gather_packages(folder: Path, platform: dict[str, str]) -> None:
    """trfkit, and its pure libraries in the versions that are installed, and the compiled one."""
    shutil.copytree(ROOT / "trfkit", folder / "trfkit", ignore=NOT_BUNDLED)
    shutil.copytree(ROOT / "grammars", folder / "trfkit" / "grammars")
    templates = rendering.environment(rendering.SOURCES)
    compiled = folder / "trfkit" / "web" / rendering.COMPILED
    templates.compile_templates(compiled, zip=None, ignore_errors=False)
    for name in PURE_LIBRARIES:
        for file in distribution(name).files or ():
            foreign = file.parts[0] == ".." or file.parts[0].endswith(".dist-info")
            if not foreign and file.suffix not in (".pyc", ".so", ".pyd", ".c"):
                (folder / file).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file.locate(), folder / file)
    shutil.unpack_archive(_wheel(COMPILED_LIBRARY, COMPILED_VERSION, platform), folder, "zip")


def _wheel(name: str, version: str, platform: dict[str, str]) -> Path:
    tag = f"pyemscripten_{platform['abi_version']}_wasm32"
    pattern = f"{name}-{version}-*-{tag}.whl"
    if not any(WORK.glob(pattern)):
        target = "--platform", tag, "--python-version", platform["python"], "--only-binary", ":all:"
        _run(
            sys.executable,
            "-m",
            "pip",
            "download",
            "-q",
            "--no-deps",
            *target,
            f"{name}=={version}",
        )
    return next(WORK.glob(pattern))


def _stored_zip(folder: Path, target: Path) -> bytes:
    """Not compressed: the browser unpacks the whole much faster than Python would each file."""
    with zipfile.ZipFile(target, "w") as archive:
        for path in _files(folder):
            archive.writestr(
                zipfile.ZipInfo(path.relative_to(folder).as_posix()), path.read_bytes()
            )
    return target.read_bytes()


def _archive(folder: Path) -> bytes:
    """What `install` in worker.js reads."""
    contents = {
        f"/{p.relative_to(folder.parent).as_posix()}": p.read_bytes() for p in _files(folder)
    }
    index = json.dumps([(path, len(data)) for path, data in contents.items()])
    return b"".join([index.encode(), b"\n", *contents.values()])


def _licences() -> Iterator[tuple[str, str]]:
    yield "trfkit", (ROOT / "LICENSE").read_text("utf-8")
    for path in _files(PAGE / "licences"):
        yield path.stem, path.read_text("utf-8")
    python = Path(sysconfig.get_path("stdlib"), "LICENSE.txt"), Path(sys.base_prefix, "LICENSE.txt")
    yield "Python", next(path for path in python if path.exists()).read_text("utf-8")
    for name in *PURE_LIBRARIES, COMPILED_LIBRARY:
        library = distribution(name)
        texts = [f.read_text("utf-8") for f in library.files or () if "LICENSE" in f.name.upper()]
        if not texts:
            sys.exit(f"the licence of {name} was not found")
        version = COMPILED_VERSION if name == COMPILED_LIBRARY else library.version
        yield f"{name} {version}", "\n".join(texts)


def _files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()


def _run(program: str, *arguments: str) -> None:
    found = shutil.which(program) or sys.exit(f"{program} is needed, and was not found")
    if subprocess.run([found, *arguments], cwd=WORK).returncode:
        sys.exit(f"{Path(program).name} {' '.join(arguments)} failed")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=Path("trfkit.html"))
    out = parser.parse_args().out
    install_tools()
    out.write_text(build(), encoding="utf-8", newline="\n")
    print(f"{out}: {out.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
