"""Time whole processes, and read their peak memory."""

import json
import os
import re
import subprocess
import sys
import threading
import time
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

import psutil

ROOT = Path(__file__).parents[1]
DBT = str(Path(sys.executable).with_name("dbt"))
# The folder of a model's file is its stage.
STAGES = {
    path.stem: path.relative_to(ROOT).parts[1]
    for top in ("models", "python_models")
    for path in (ROOT / top).rglob("demographics_*")
}


@dataclass
class Timing:
    seconds: float = 0
    gib: float = 0
    stage_seconds: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    stage_gib: dict[str, float] = field(default_factory=lambda: defaultdict(float))

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, {self.gib:.2f} GiB"

    def by_stage(self) -> str:
        """Two models run at a time, so stages overlap, and a stage's memory is the process's while it ran."""
        return "\n".join(
            f"    {stage:12} {seconds:6.1f} s {self.stage_gib[stage]:5.2f} GiB"
            for stage, seconds in self.stage_seconds.items()
        )


def timed(command: list[str], environment: dict[str, str] | None = None) -> Timing:
    timing, running, lines, start = Timing(), set[str](), [], time.perf_counter()
    process = subprocess.Popen(
        command,
        cwd=ROOT,
        env=os.environ | (environment or {}),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    watched, finished = psutil.Process(process.pid), threading.Event()

    def watch() -> None:
        while not finished.wait(0.05):
            gib = watched.memory_info().rss / 2**30
            for stage in [STAGES[name] for name in list(running)]:
                timing.stage_gib[stage] = max(timing.stage_gib[stage], gib)

    watcher = threading.Thread(target=watch)
    watcher.start()
    for line in process.stdout or []:
        lines.append(line)
        if (model := re.search(r" model \w+\.(demographics_\w+)", line)) and model[1] in STAGES:
            if took := re.search(r" in ([\d.]+)s\]", line):
                running.discard(model[1])
                timing.stage_seconds[STAGES[model[1]]] += float(took[1])
            else:
                running.add(model[1])
    finished.set()
    watcher.join()
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit("".join(lines[-40:]))
    timing.seconds, timing.gib = (
        time.perf_counter() - start,
        usage.ru_maxrss / (2**30 if sys.platform == "darwin" else 2**20),
    )
    return timing


def variables(settings: dict[str, object]) -> list[str]:
    return ["--vars", json.dumps({f"demographics_{name}": value for name, value in settings.items()}, default=str)]


def inputs(folder: Path) -> dict[str, object]:
    return {name: folder.resolve() / f"{name}.parquet" for name in ("page_views", "profiles", "pages")}


def build(warehouse: Path, settings: dict[str, object], *arguments: str) -> Timing:
    warehouse.parent.mkdir(parents=True, exist_ok=True)
    environment = {"DEMOGRAPHICS_WAREHOUSE": str(warehouse), "DBT_TARGET_PATH": str(warehouse.parent / "target")}
    return timed([DBT, "--no-use-colors", "build", *arguments, *variables(settings)], environment)
