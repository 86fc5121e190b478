"""`groundwire sources`."""

import typer

app = typer.Typer(help="Manage sources.", no_args_is_help=True)
