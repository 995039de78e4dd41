"""The built page's first verdict against `trfkit check`: python -m tests.web.benchmark trfkit.html.

Both in CPU time. The page's is that of all of Chromium's processes, from opening the file.
"""

import resource
import shutil
import subprocess
import sys
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import sync_playwright

from scripts.build_web import PAGE

REPORT = PAGE / "sample.trf"
RUNS = 3


def native():
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.executable, "-m", "trfkit", "check", REPORT], capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def in_browser(playwright, built):
    def spent():
        processes = psutil.Process().children(recursive=True)
        return {p.pid: sum(p.cpu_times()[:2]) for p in processes if "chrom" in p.name()}

    with playwright.chromium.launch(executable_path=shutil.which("chromium")) as browser:
        page = browser.new_page()
        page.wait_for_timeout(3000)  # until the browser itself has started
        before = spent()
        page.goto(built.as_uri(), wait_until="commit")
        page.get_by_role("button", name="Try a sample event").click()
        page.wait_for_selector(".outcome", timeout=120_000)
        return sum(now - before.get(pid, 0) for pid, now in spent().items())


if __name__ == "__main__":
    command = median(native() for _ in range(RUNS))
    with sync_playwright() as playwright:
        first = median(in_browser(playwright, Path(sys.argv[1]).resolve()) for _ in range(RUNS))
    print(f"check {command:.2f} s, the page {first:.2f} s: {first / command:.0f} times")
