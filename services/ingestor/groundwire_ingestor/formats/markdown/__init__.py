"""Markdown and MDX, read as Docusaurus would show them."""

from groundwire_ingestor.formats.markdown.document import Dialect, read_markdown

__all__ = ["Dialect", "read_markdown"]
