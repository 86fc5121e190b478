"""PDF, whose structure has to be inferred from where its words stand."""

from groundwire_ingestor.formats.pdf.document import read_pdf

__all__ = ["read_pdf"]
