"""python -m benchmarks.synthetic OUT.zip [--scale 1.0] [--seed N]"""

from pathlib import Path

import click

from .release import write_release


@click.command()
@click.argument("out", type=click.Path(dir_okay=False, writable=True, path_type=Path))
@click.option(
    "--scale", type=click.FloatRange(0.001, 10), default=1.0, help="1 is the International Edition."
)
@click.option("--seed", type=click.IntRange(min=0), default=0, help="The same seed gives the same release.")
def main(out: Path, scale: float, seed: int) -> None:
    """Write a synthetic RF2 Snapshot to the zip file OUT."""
    out.parent.mkdir(parents=True, exist_ok=True)
    write_release(out, scale, seed)


if __name__ == "__main__":
    main()
