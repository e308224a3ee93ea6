"""`mapset`: review, upgrade and export what `map --mapset` has stored."""

from collections import Counter
from pathlib import Path
from typing import Any

import click

from termserver.cli.app import main
from termserver.cli.mapped_files import FILE, counted, source_uri_option
from termserver.cli.options import client, database_options, encoding_option, query_options, sheet_option
from termserver.cli.output import print_results, printable
from termserver.mapsets.results import EXPORT_FORMATS, STATUSES, LoggedDecision, MapChange, MapRow, MapSetRow

name_argument = click.argument("name")


@main.group()
def mapset() -> None:
    """Review, upgrade and export the maps that `map --mapset` stores."""


@mapset.command("list")
@query_options
def list_mapsets() -> None:
    """List the map sets, with the number of codes of each status."""
    print_results(MapSetRow, client().mapsets())


@mapset.command()
@name_argument
@click.option("--status", multiple=True, type=click.Choice(STATUSES), help="Only these. May be repeated.")
@query_options
def show(name: str, status: tuple[str, ...]) -> None:
    """Print the current map."""
    print_results(MapRow, (row for row in client().mapset(name).rows() if row.status in (status or STATUSES)))


@mapset.command()
@name_argument
@query_options
def log(name: str) -> None:
    """Print every decision: who, when, and on which release."""
    print_results(LoggedDecision, client().mapset(name).log())


@mapset.command("review-export")
@name_argument
@click.option("-o", "--output", type=FILE, required=True, help="The workbook to write, as .xlsx.")
@click.option("--doubtful-only", is_flag=True, help="Leave out what is auto or decided.")
@click.option("--replace", is_flag=True, help="Write over the file if it exists.")
@database_options
def review_export(name: str, output: Path, doubtful_only: bool, replace: bool) -> None:
    """Write a workbook for a coder, with the doubtful rows first."""
    counts = client().mapset(name).review_export(output, doubtful_only=doubtful_only, replace=replace)
    click.echo(f"Wrote {output}. {counted('rows', counts)}", err=True)


@mapset.command("review-import")
@name_argument
@click.argument("file", type=FILE)
@click.option("--reviewer", help="Who decided, where a row names nobody. [default: your login name]")
@encoding_option
@sheet_option
@database_options
def review_import(name: str, file: Path, **options: Any) -> None:
    """Record a coder's decisions. Bad rows are listed, and the rest is kept; it is safe to run again."""
    report = client().mapset(name).review_import(file, **options)
    for fault in report.bad_rows:
        click.echo(printable(fault), err=True)
    counts = {"recorded": report.recorded, "recorded_before": report.unchanged, "undecided": report.undecided}
    click.echo(counted("rows", counts | {"bad": len(report.bad_rows)}), err=True)
    if report.bad_rows:
        raise click.ClickException("The bad rows were not recorded. Correct them, and import the file again.")


@mapset.command()
@name_argument
@click.option("--dry-run", is_flag=True, help="Show what would change, and change nothing.")
@query_options
def upgrade(name: str, dry_run: bool) -> None:
    """Move a map set to the current release, and print the codes that this changes."""
    report = client().mapset(name).upgrade(dry_run=dry_run)
    print_results(MapChange, report.changes)
    verb = "would move" if dry_run else "moved"
    kinds = Counter(map(_kind, report.changes))
    click.echo(f"{name} {verb} from {report.old_release} to {report.new_release}.", err=True)
    click.echo(counted("changes", kinds), err=True)


def _kind(change: MapChange) -> str:
    if "retired_target" in change.flags:
        return "retired with a proposal" if change.proposed_codes else "retired without one"
    return "newly found" if change.was == "no_match" else f"now {change.status}"


@mapset.command()
@name_argument
@click.option("-o", "--output", type=FILE, help="[default: standard output]")
@click.option("--format", type=click.Choice(EXPORT_FORMATS), help="[default: by the output's name, else csv]")
@click.option("--reviewed-only", is_flag=True, help="Leave out what was mapped automatically.")
@source_uri_option
@click.option("--target-uri", metavar="URI", help="Another URI for the terminology. The map set keeps it.")
@click.option(
    "--athena",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="For omop: the folder with CONCEPT.csv and CONCEPT_RELATIONSHIP.csv.",
)
@click.option(
    "--vocabulary", help="For omop: the terminology's vocabulary_id. [default: SNOMED for SNOMED CT]"
)
@click.option("--source-vocabulary", help="For omop: the source_vocabulary_id. [default: the map set's name]")
@database_options
def export(
    name: str, output: Path | None, source_uri: str | None, target_uri: str | None, **options: Any
) -> None:
    """Write the map as a table, SSSOM, a FHIR R4 ConceptMap or OMOP's source_to_concept_map."""
    chosen = client().mapset(name)
    if source_uri or target_uri:
        chosen.set_uris(source_uri, target_uri)
    report = chosen.export(None if str(output) == "-" else output, **options)
    click.echo(f"Exported {report.rows:,} rows.", err=True)
    for reason, count in report.left_out.most_common():
        click.echo(f"Left out {count:,}: {reason}.", err=True)


@mapset.command()
@name_argument
@database_options
def drop(name: str) -> None:
    """Remove a map set that holds no decision."""
    client().mapset(name).drop()
    click.echo(f"Dropped map set {name}.", err=True)
