"""`exactgeom signs`."""

from itertools import islice

import click

from exactgeom.cli import conventions
from exactgeom.cli.reading import reads_points
from exactgeom.core.points import Points
from exactgeom.perceptron import shattering_signs


@click.command("signs")
@conventions.threshold_option
@click.option("--first", type=click.IntRange(1, 2**31), metavar="N", help="Stop after N of them.")
@conventions.common_options
@reads_points
def command(
    points: Points,
    threshold: str,
    first: int | None,
    as_json: bool,
    time_limit: float | None,
    progress: bool | None,
) -> int:
    """List the choices of + or - for each weight that shatter the points in FILE."""
    search = shattering_signs(points, threshold=threshold, time_limit=time_limit, progress=progress)
    found = []
    for signs in islice(search, first):
        if as_json:
            found.append(signs)
        else:
            found = [signs]
            click.echo(signs)
    if as_json or not found:
        conventions.answer("No assignment of signs shatters the points.", {"signs": found}, as_json)
    return conventions.Status.YES if found else conventions.Status.NO
