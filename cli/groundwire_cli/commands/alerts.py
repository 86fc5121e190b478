"""`groundwire alerts`."""

import typer

app = typer.Typer(help="Read, acknowledge and test alerts.", no_args_is_help=True)
