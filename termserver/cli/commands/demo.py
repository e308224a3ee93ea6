"""`demo`: a first run that needs no files."""

import click

from termserver.cli.app import main
from termserver.cli.commands.load import print_report
from termserver.cli.options import client, format_option, url_option
from termserver.cli.output import print_rows

COLUMNS = ["concept_code", "concept_name", "confidence", "decision", "flags"]


@main.command()
@format_option
@url_option
def demo() -> None:
    """Load a small sample (not SNOMED CT) and map a few phrases."""
    from termserver.demo import EXAMPLE_PHRASES

    ts = client().on("demo")
    print_report(ts.load_demo())
    click.echo("  The sample is not SNOMED CT, and its codes are invented.\n", err=True)
    best = [matches[0] for matches in ts.map_many(EXAMPLE_PHRASES)]
    rows = [
        [phrase, *(getattr(match, c) for c in COLUMNS)]
        for phrase, match in zip(EXAMPLE_PHRASES, best, strict=True)
    ]
    print_rows(["phrase", *COLUMNS], rows)
    first, second = best[0].concept_code, best[1].concept_code
    click.echo(
        f"""
Try next:
  termserver map -t demo "fractured rib" "high blood presure"
  termserver concept -t demo {first}
  termserver distance -t demo {first} {second} --path
  termserver -t demo psql -c "select * from termserver.map_phrase('chest pain', k => 3)"
  termserver load rf2 YOUR_SNOMED_RELEASE.zip""",
        err=True,
    )
