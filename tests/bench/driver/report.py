"""Markdown tables, and the machine that they hold for."""

import os
import platform
import re
from collections.abc import Sequence
from pathlib import Path

from .measure import output_of


def figure(value: float) -> str:
    """About three significant digits."""
    return f"{value:,.0f}" if value >= 99.95 else f"{value:#.3g}"


def duration(seconds: float) -> str:
    return f"{figure(seconds)} s" if seconds >= 1 else f"{figure(seconds * 1000)} ms"


def print_table(title: str, remark: str, headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    print(f"### {title}\n\n{remark}\n")
    for cells in (headings, ["---"] * len(headings), *rows):
        print(f"| {' | '.join(cells)} |")
    print(flush=True)


def print_machine() -> None:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    packages = {"VTK": "python3-vtk9", "F3D": "f3d", "Blender": "blender", "Mesa": "libegl-mesa0"}
    versions = [f"{name} {re.split('[+~-]', output_of(['dpkg-query', '-Wf${Version}', package]))[0]}"
                for name, package in packages.items()]
    print(f"{model[1] if model else platform.machine()}, {len(os.sched_getaffinity(0))} cores, "
          f"{memory:.0f} GiB; {platform.freedesktop_os_release()['PRETTY_NAME']}; {', '.join(versions)}.\n")
