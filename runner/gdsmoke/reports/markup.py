"""Builds XML and HTML as trees, so that no text is ever pasted into markup."""

from xml.etree.ElementTree import Element

from gdsmoke.reports.text import printable

Content = Element | str | None


def element(tag: str, /, *content: Content, **attributes: object) -> Element:
    """Content that is None is left out. An attribute's trailing underscore is dropped, as in `class_`."""
    made = Element(
        tag,
        {name.rstrip("_"): printable(str(value)) for name, value in attributes.items() if value is not None},
    )
    for part in content:
        if isinstance(part, Element):
            made.append(part)
        elif part and len(made):
            made[-1].tail = (made[-1].tail or "") + printable(part)
        elif part:
            made.text = (made.text or "") + printable(part)
    return made
