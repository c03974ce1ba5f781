"""A small dbt project with its own copy of the package, for people who have none yet."""

import json
import shutil
from functools import partial
from pathlib import Path

from jinja2 import Environment, PackageLoader

from dbt_demographics.errors import CommandError
from dbt_demographics.starter.mapping import propose

LIBRARY = Path(__file__).parents[1]
# A wheel carries the dbt package inside the library. In a clone, the library is inside the package.
PACKAGE = LIBRARY / "package" if (LIBRARY / "package").is_dir() else LIBRARY.parents[1]
PARTS = ("dbt_project.yml", "models", "macros", "seeds", "python_models", "tests")


def copy_package(project: Path) -> None:
    """Put this release's dbt package in the project, in place of any earlier one."""
    if not (project / "dbt_project.yml").is_file():
        raise CommandError(f"{project} is not a dbt project.")
    target = project / "vendor" / "demographics"
    if target.exists():
        shutil.rmtree(target)
    target.mkdir(parents=True)
    shutil.copy(PACKAGE / PARTS[0], target)
    for part in PARTS[1:]:
        shutil.copytree(
            PACKAGE / part, target / part, ignore=shutil.ignore_patterns("dbt_demographics", "pytest", "__pycache__")
        )


def init(project: Path, inputs: dict[str, str], text_model: str | None = None) -> list[str]:
    """Write the project, and say how it maps the columns. It builds the demo site unless `inputs` names files."""
    if project.exists() and (not project.is_dir() or any(project.iterdir())):
        raise CommandError(f"{project} exists and is not an empty folder. Choose another name.")
    if inputs and not {"page_views", "profiles"} <= inputs.keys():
        raise CommandError("Give both --page-views and --profiles, or no file at all for the demo.")
    paths = {name: path if "://" in path else str(Path(path).expanduser().absolute()) for name, path in inputs.items()}
    # A remote input would have to be downloaded whole, so the first build lists its columns instead.
    proposal = propose({name: path for name, path in paths.items() if "://" not in path})
    if text_model and Path(text_model).expanduser().is_dir():
        text_model = str(Path(text_model).expanduser().absolute())
    project.mkdir(parents=True, exist_ok=True)
    templates = Environment(
        loader=PackageLoader("dbt_demographics", "starter"), keep_trailing_newline=True, trim_blocks=True
    )
    templates.filters["yaml"] = partial(json.dumps, ensure_ascii=False)
    for name in ("dbt_project.yml", "packages.yml", "gitignore"):
        text = templates.get_template(f"{name}.jinja").render(inputs=paths, proposal=proposal, text_model=text_model)
        (project / name.replace("gitignore", ".gitignore")).write_text(text, encoding="utf-8")
    for name in ("profiles.yml", "selectors.yml"):
        shutil.copy(PACKAGE / name, project)
    copy_package(project)
    return proposal.notes
