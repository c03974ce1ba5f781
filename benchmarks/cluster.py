"""Run the Spark steps on a standalone master with two workers on loopback, and report time, shuffle and skew.

usage: python benchmarks/cluster.py FOLDER    (a folder written by synthetic.py)
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median

import duckdb
import pyspark

from timing import DBT, inputs, timed, variables

MASTER = "spark://127.0.0.1:7077"


@contextmanager
def cluster(scratch: Path) -> Iterator[None]:
    launcher, package = Path(pyspark.__file__).parent / "bin" / "spark-class", "org.apache.spark.deploy"
    environment = os.environ | {"SPARK_LOCAL_IP": "127.0.0.1", "SPARK_LOCAL_DIRS": str(scratch)}
    worker = [f"{package}.worker.Worker", "--cores", "1", "--memory", "6g", "--work-dir", str(scratch / "work"), MASTER]
    with ExitStack() as stack:
        for arguments in ([f"{package}.master.Master", "--port", "7077"], worker, worker):
            command = [str(launcher), arguments[0], "--host", "127.0.0.1", *arguments[1:]]
            stack.callback(
                subprocess.Popen(
                    command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
                ).terminate
            )
        time.sleep(15)
        yield


def summarise(logs: Path, events: int) -> None:
    """Shuffle per event, and how much more than the median the busiest task of a large stage read."""
    written, stages = 0, defaultdict(list)
    for path in logs.iterdir():
        for line in path.open():
            if line.startswith('{"Event":"SparkListenerTaskEnd"') and (
                metrics := (event := json.loads(line)).get("Task Metrics")
            ):
                written += metrics["Shuffle Write Metrics"]["Shuffle Bytes Written"]
                stages[path, event["Stage ID"]].append(
                    (metrics["Shuffle Read Metrics"]["Total Records Read"], metrics["Executor Run Time"])
                )
    large = [
        tasks for tasks in stages.values() if len(tasks) > 3 and sum(records for records, _ in tasks) > events / 10
    ]
    task_seconds = sum(ms for tasks in stages.values() for _, ms in tasks) / 1000
    print(f"shuffle: {written / events:.0f} bytes an event; time in tasks: {task_seconds:.0f} s")
    skews = [(max(tasks), median(records for records, _ in tasks), len(tasks)) for tasks in large]
    for (records, ms), middle, count in sorted(skews, key=lambda skew: -skew[0][0] / max(skew[1], 1))[:3]:
        print(f"skew: the busiest of {count} tasks read {records:,} rows in {ms / 1000:.1f} s, median {middle:,.0f}")


def main(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as name, cluster(scratch := Path(name)):
        (logs := scratch / "logs").mkdir()
        options = {
            "executor.memory": "6g",
            "eventLog.enabled": "true",
            "eventLog.dir": logs,
            "eventLog.compress": "false",
            "eventLog.rolling.enabled": "false",
        }
        environment = {
            "DEMOGRAPHICS_SPARK_MASTER": MASTER,
            "DEMOGRAPHICS_SPARK_HOME": str(scratch / "spark"),
            "DEMOGRAPHICS_WAREHOUSE": str(scratch / "training.duckdb"),
            "DBT_TARGET_PATH": str(scratch / "target"),
            "SPARK_LOCAL_IP": "127.0.0.1",
            "PYSPARK_SUBMIT_ARGS": " ".join(f"--conf spark.{key}={value}" for key, value in options.items())
            + " pyspark-shell",
        }
        settings = variables(inputs(folder) | {"method": "joint", "handoff": scratch / "handoff"})
        for selector, target in (("spark_prepare", "spark"), ("spark_train", "duckdb"), ("spark_score", "spark")):
            command = [DBT, "--no-use-colors", "build", "--selector", selector, "--target", target, *settings]
            print(f"{selector}: {timed(command, environment).seconds:.0f} s", flush=True)
        summarise(logs, duckdb.read_parquet(str(folder / "page_views.parquet")).shape[0])


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
