"""The `exactgeom` command. docs/command-line.md describes it."""

import os
import signal
import sys
import traceback
from collections.abc import Sequence
from importlib import import_module

import click

from exactgeom.cli.conventions import Status
from exactgeom.core.errors import InputError, InvalidCertificate, LimitExceeded

__all__ = ["main"]

_COMMANDS = {
    "shatter": "Can every labelling of the points be realised?",
    "separate": "Can this labelling be realised?",
    "dichotomies": "Count or list the realisable labellings.",
    "largest": "Find a largest subset that is shattered.",
    "signs": "List the sign vectors that shatter the points.",
    "margin": "How far may the points move and stay separable?",
    "fraction": "Estimate the share of realisable labellings.",
    "hull": "Compute the facets of the convex hull.",
    "prove": "Check the claims of the two papers.",
    "figure": "Rerun an experiment and draw it.",
    "verify": "Check certificates.",
}


class _Commands(click.Group):
    """Imports a command only when it runs, so that each pays for its own libraries alone."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = import_module(f"exactgeom.cli.{cmd_name}_command").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(_COMMANDS.items()))


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="exactgeom")
def _group() -> None:
    """Exact, certified answers about sign-constrained perceptrons and convex hulls.

    Exit status: 0 yes or done, 1 no, 2 bad input, 3 unknown or over a limit, 4 internal error.
    """


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command line and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):  # a terminal without "≥" must not cost the answer
            stream.reconfigure(errors="backslashreplace")
    try:
        # Not click's own `main`: it turns a closed pipe into status 1, which here means "no".
        given = list(sys.argv[1:] if arguments is None else arguments)
        with _group.make_context("exactgeom", given) as context:
            status = _group.invoke(context)
        sys.stdout.flush()
        return int(status or Status.YES)
    except click.exceptions.Exit as done:
        return done.exit_code
    except click.ClickException as error:
        error.show()
        return Status.BAD_INPUT
    except KeyboardInterrupt:
        return _fail("interrupted; the answer is unknown", Status.UNKNOWN)
    except MemoryError:
        return _fail("out of memory; the answer is unknown", Status.UNKNOWN)
    except LimitExceeded as error:
        return _fail(error, Status.UNKNOWN)
    except InputError as error:
        return _fail(error, Status.BAD_INPUT)
    except InvalidCertificate as error:
        return _fail(error, Status.NO)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 128 + signal.SIGPIPE
    except Exception:
        traceback.print_exc()
        return _fail("internal error; please report it with the lines above", Status.INTERNAL)


def _fail(message: object, status: Status) -> Status:
    click.echo(f"exactgeom: {message}", err=True)
    return status
