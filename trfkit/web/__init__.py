"""The browser page. `page/` has its shell, and the rest answers it from inside Pyodide."""
