"""From the text of a Markdown or MDX file to a document."""

from pathlib import PurePosixPath

from groundwire_common.documents.structure import ParsedDocument
from groundwire_common.errors import IngestionError
from groundwire_ingestor.formats.markdown.front_matter import split_front_matter
from groundwire_ingestor.formats.markdown.markup import MalformedError


def read_markdown(text: str, name: str) -> ParsedDocument:
    # Listing a site needs only this package's front matter, and should not wait for the parser.
    from groundwire_ingestor.formats.markdown.parser import parse
    from groundwire_ingestor.formats.markdown.rendering import render

    file = PurePosixPath(name)
    front_matter, body = split_front_matter(text, name)
    try:
        builder = render(parse(body, front_matter, is_mdx=file.suffix.lower() == ".mdx"))
    except MalformedError as error:
        raise IngestionError(name, str(error)) from None
    title = front_matter.text("title") or builder.first_title or file.stem
    return builder.build(title, front_matter.metadata())
