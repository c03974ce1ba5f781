"""The `dbt-demographics` command. Each subcommand imports only what it needs."""

import argparse
import json
import os
import sys
from pathlib import Path

import duckdb

from dbt_demographics import __version__
from dbt_demographics.errors import CommandError

INPUTS = ("page_views", "profiles", "pages", "category_examples", "opt_outs")
DRAFT = ("title", "content", "category", "url")
MODEL_FILE = Path("model.parquet")


def parser() -> argparse.ArgumentParser:
    warehouse = Path(os.environ.get("DEMOGRAPHICS_WAREHOUSE", "warehouse.duckdb"))
    root = argparse.ArgumentParser(prog="dbt-demographics", description="Tools around the `demographics` dbt package.")
    root.add_argument("--version", action="version", version=__version__)
    commands = root.add_subparsers(dest="command", required=True)

    init = commands.add_parser("init", help="write a dbt project that builds your files, or the demo")
    init.add_argument("folder", type=Path)
    for name in INPUTS:
        init.add_argument("--" + name.replace("_", "-"), metavar="FILE")
    init.add_argument(
        "--text-model", nargs="?", const="", metavar="NAME", help="use this pretrained model, or all-MiniLM-L6-v2"
    )
    commands.add_parser("upgrade", help="renew the package in a project written by init").add_argument(
        "folder", type=Path
    )

    show = commands.add_parser("show", help="print some predictions and the metrics")
    report = commands.add_parser("report", help="write an HTML report that works offline")
    report.add_argument("--output", type=Path, help="default: report.html, or media-kit.html")
    report.add_argument("--media-kit", action="store_true", help="write two pages for advertisers instead")
    report.add_argument("--month", metavar="YYYY-MM", help="of the media kit; default: the last complete one")
    report.add_argument("--name", help="your site's name, for the heading")

    segment = commands.add_parser("segment", help="write segments as files for Google Ad Manager or Prebid")
    segment.add_argument("names", nargs="+", metavar="NAME", help="as in demographics__segments")
    form = segment.add_mutually_exclusive_group(required=True)
    form.add_argument("--ad-manager", type=int, metavar="LIST_ID", help="the segment's id in Ad Manager")
    form.add_argument("--prebid", metavar="DOMAIN", help="your domain, which names the data's provider")
    segment.add_argument("--consented", type=Path, metavar="FILE", help="only these ids, who consented to such ads")
    segment.add_argument("--all", action="store_true", help="for Ad Manager: add every member again")
    segment.add_argument("--output", type=Path, default=Path("uploads"), help="a folder; default: %(default)s")
    for reader in (show, report, segment):
        reader.add_argument("--exports", type=Path, default=warehouse.parent / "exports", help="default: %(default)s")

    erase = commands.add_parser("erase", help="rewrite the warehouse file without the bytes of deleted rows")
    export = commands.add_parser("export-model", help="write the file that `score` loads")
    export.add_argument("--output", type=Path, default=MODEL_FILE, help="default: %(default)s")
    export.add_argument("--schema", help="the internal schema, if several targets share the warehouse")
    for reader in (erase, export):
        reader.add_argument("--warehouse", type=Path, default=warehouse, help="default: %(default)s")

    score = commands.add_parser("score", help="print who a visitor is, or who will read a draft")
    score.add_argument("urls", nargs="*", metavar="URL", help="a visitor's views, as URLs or page ids")
    score.add_argument("--signal", action="append", default=[], metavar="NAME=VALUE", help="the visitor's")
    for name in DRAFT:
        score.add_argument(f"--{name}", help="a draft's")
    score.add_argument("--model", type=Path, default=MODEL_FILE, help="default: %(default)s")

    spark = commands.add_parser("spark", help="prepare on Spark, train on DuckDB, score on Spark")
    spark.add_argument("--handoff", default="handoff", help="a folder, or s3:// or gs://, that both engines reach")
    spark.add_argument("--vars", default="{}", help="dbt vars, as YAML")
    spark.add_argument("--spark-target", default="spark", help="default: %(default)s")
    spark.add_argument("--duckdb-target", default="duckdb", help="default: %(default)s")
    return root


def run(arguments: argparse.Namespace) -> None:
    match arguments.command:
        case "init":
            from dbt_demographics.starter import init

            inputs = {name: path for name in INPUTS if (path := getattr(arguments, name))}
            notes = init(arguments.folder, inputs, arguments.text_model)
            if notes:
                print("From the headers. Check this in dbt_project.yml:", *notes, sep="\n  ")
            if arguments.text_model is None:
                print("With few profiles, a text model helps. See demographics_text_model in dbt_project.yml.")
            else:
                print('The text model needs: pip install "dbt-demographics[text]"')
            print(f"Wrote {arguments.folder}. In that folder, run: dbt deps && dbt build && dbt-demographics report")
        case "upgrade":
            from dbt_demographics.starter import copy_package

            copy_package(arguments.folder)
            print(f"The package in {arguments.folder} is now {__version__}. In that folder, run: dbt deps")
        case "show":
            from dbt_demographics.report.tables import Tables

            tables = Tables(arguments.exports, ["users", "metrics"])
            for name in ("sample_predictions", "sample_metrics"):
                tables.relation(name).show(max_width=160)
        case "report":
            report(arguments)
        case "segment":
            segment(arguments)
        case "export-model":
            from dbt_demographics.on_demand.model_file import export_model

            export_model(arguments.warehouse, arguments.output, arguments.schema)
            print(f"Wrote {arguments.output}")
        case "score":
            score(arguments)
        case "erase":
            from dbt_demographics.erase import erase

            erase(arguments.warehouse)
            print(f"Rewrote {arguments.warehouse}")
        case "spark":
            from dbt_demographics.spark import run_steps

            run_steps(arguments.handoff, arguments.vars, arguments.spark_target, arguments.duckdb_target)


def report(arguments: argparse.Namespace) -> None:
    from dbt_demographics.report.media_kit import write_media_kit
    from dbt_demographics.report.page import write_report

    output = arguments.output or Path("media-kit.html" if arguments.media_kit else "report.html")
    if arguments.media_kit:
        write_media_kit(arguments.exports, output, arguments.month, arguments.name)
    elif arguments.month:
        raise CommandError("--month goes with --media-kit. The report has its own choice of period.")
    else:
        write_report(arguments.exports, output, arguments.name)
    print(f"Wrote {output}")


def segment(arguments: argparse.Namespace) -> None:
    from dbt_demographics.uploads import Members, write_ad_manager, write_prebid

    members = Members(arguments.exports, arguments.names, arguments.consented)
    if arguments.ad_manager is None:
        print(f"Wrote {write_prebid(members, arguments.output, arguments.prebid)}, with {len(members.segments):,} ids.")
    else:
        batch, added, removed = write_ad_manager(members, arguments.output, arguments.ad_manager, arguments.all)
        print(
            f"Wrote {batch}, which adds {added:,} ids and removes {removed:,}. Upload each batch's CSV files in order."
        )


def score(arguments: argparse.Namespace) -> None:
    from dbt_demographics.on_demand.scorer import Scorer

    draft = {name: value for name in DRAFT if (value := getattr(arguments, name)) is not None}
    if bool(draft) == bool(arguments.urls) or (draft and arguments.signal):
        raise CommandError("Give either a visitor's URLs, or a draft's --title, --content, --category or --url.")
    if not all("=" in signal for signal in arguments.signal):
        raise CommandError("Write a signal as --signal device=mobile.")
    scorer, signals = Scorer(arguments.model), dict(signal.split("=", 1) for signal in arguments.signal)
    print(json.dumps(scorer.draft(**draft) if draft else scorer.visitor(arguments.urls, signals), indent=2))


def main() -> None:
    try:
        run(parser().parse_args())
    except (CommandError, OSError, duckdb.IOException) as error:
        sys.exit(f"dbt-demographics: {error}")


if __name__ == "__main__":
    main()
