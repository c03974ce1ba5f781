"""Fill a template, with users' text escaped, and write it as one file."""

from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from dbt_demographics.report import wording


def render(template: str, output: Path, **context: object) -> None:
    environment = Environment(
        loader=PackageLoader("dbt_demographics.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    environment.globals["words"] = wording
    environment.filters.update(count=wording.count, percent=wording.percent, day=wording.day)
    output.write_text(environment.get_template(template).render(context), encoding="utf-8")
