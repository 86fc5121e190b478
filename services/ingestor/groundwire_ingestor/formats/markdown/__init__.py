"""Markdown and MDX, read as Docusaurus would show them."""

from groundwire_ingestor.formats.markdown.document import read_markdown

__all__ = ["read_markdown"]
