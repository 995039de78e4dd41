// Replace the Python sources below a folder by bytecode, which only Pyodide's own Python can make.

import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide();
pyodide.mountNodeFS("/stage", process.argv[2]);
pyodide.runPython(`
import pathlib, py_compile

for source in list(pathlib.Path("/stage").rglob("*.py")):
    name = source.relative_to("/stage").as_posix()
    # The standard library does without its docstrings, to keep the page small.
    optimize = 2 if name.startswith("stdlib/") else 0
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile(source, f"{source}c", name, True, optimize, unchecked)
    source.unlink()
`);
