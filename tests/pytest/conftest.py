"""Shared warehouses, the scheduling of tests on xdist workers, and the option `--fail-on-skip`.

A shared warehouse is trained once per test run and is read-only. To run dbt on one, use `project.copy_to(tmp_path)`.
"""

import fcntl
import pickle

import pytest

from demo_site import built, demo_frames, small_frames

DEMO_SEGMENTS = {
    "women_25_49": {"gender": "female", "age_group": ["25-34", "35-49"], "precision": 0.7},
    "anybody": {"gender": ["female", "male"], "precision": 0},
    'her "own"': {"gender": "female", "age_group": ["25-34"], "precision": 0.3},
}

# These start first, so that short modules fill the end of the run and the workers finish together.
SLOWEST_MODULES = [
    "test_spark", "test_install", "test_commands", "test_rebuilds", "test_upgrade", "test_loading", "test_leakage",
    "test_daily", "test_history", "test_paper",
]  # fmt: skip


def pytest_addoption(parser):
    parser.addoption("--fail-on-skip", action="store_true", help="fail every test that would be skipped")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Keep each module on one worker, for its fixtures, unless a test has an `xdist_group` of its own."""
    ranks = {name: rank for rank, name in enumerate(SLOWEST_MODULES)}
    items.sort(key=lambda item: ranks.get(item.path.stem, len(ranks)))
    for item in items:
        if not item.get_closest_marker("xdist_group"):
            item.add_marker(pytest.mark.xdist_group(item.path.stem))


def convert_skip_to_failure(report, config):
    if report.skipped and not hasattr(report, "wasxfail") and config.getoption("--fail-on-skip"):
        report.outcome, report.longrepr = "failed", f"{report.longrepr[2]} (an error with --fail-on-skip)"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport(item):
    return convert_skip_to_failure((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return convert_skip_to_failure((yield), collector.config)


@pytest.fixture(scope="session")
def build_once(request, tmp_path_factory):
    """A function of `name`, `frames` and settings that returns the run's only, read-only build of that `name`."""
    run_directory = tmp_path_factory.getbasetemp()
    if hasattr(request.config, "workerinput"):
        run_directory = run_directory.parent

    def get_project(name, frames, **settings):
        project_path = run_directory / f"{name}.pickle"
        with open(run_directory / f"{name}.lock", "w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not project_path.exists():
                project = built(tmp_path_factory.mktemp(name), frames, **settings)
                project.is_read_only = True
                project_path.write_bytes(pickle.dumps(project))
        return pickle.loads(project_path.read_bytes())

    return get_project


@pytest.fixture(scope="session")
def demo_project(build_once):
    """`demo_frames()` trained with both methods. Each user has one cookie, `cookie-<user_id>`."""
    frames = demo_frames()
    frames["page_views"]["anonymous_id"] = "cookie-" + frames["page_views"].user_id
    return build_once("demo", frames, segments=DEMO_SEGMENTS, minor_probability=0.1)


@pytest.fixture(scope="session")
def small_project(build_once):
    """`small_frames()` trained with the joint method, and otherwise default settings."""
    return build_once("small", small_frames(), method="joint")
