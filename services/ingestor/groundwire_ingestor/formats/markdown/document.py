"""From the text of a Markdown or MDX file to a document."""

from groundwire_common.documents.structure import ParsedDocument
from groundwire_common.errors import IngestionError
from groundwire_ingestor.formats.markdown.front_matter import split_front_matter
from groundwire_ingestor.formats.markdown.markup import MalformedError
from groundwire_ingestor.formats.names import file_path, title_from_name


def read_markdown(text: str, name: str) -> ParsedDocument:
    # Listing a site needs only this package's front matter, and should not wait for the parser.
    from groundwire_ingestor.formats.markdown.parser import parse
    from groundwire_ingestor.formats.markdown.rendering import render

    is_mdx = file_path(name).suffix.lower() == ".mdx"
    front_matter, body = split_front_matter(text, name)
    try:
        builder = render(parse(body, front_matter, is_mdx=is_mdx))
    except MalformedError as error:
        raise IngestionError(name, str(error)) from None
    title = front_matter.text("title") or builder.first_title or title_from_name(name)
    return builder.build(title, front_matter.metadata())
