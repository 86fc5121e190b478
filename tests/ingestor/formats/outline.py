"""A document's structure, in forms that are easy to assert on."""


def blocks(document):
    return [block for section in document.sections for block in section.blocks]


def texts(document):
    return [document.text[block.start : block.end] for block in blocks(document)]


def kinds(document):
    return [block.kind.value for block in blocks(document)]


def section_of(document, words):
    [section] = [
        section
        for section in document.sections
        if any(words in document.text[block.start : block.end] for block in section.blocks)
    ]
    return section
