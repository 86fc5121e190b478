"""`groundwire mentions`."""

import typer

app = typer.Typer(help="Import, read and review mentions.", no_args_is_help=True)
