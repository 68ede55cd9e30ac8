"""The article in an HTML page, without its boilerplate."""

from resiliparse.extract.html2text import extract_plain_text
from resiliparse.parse.html import HTMLTree

from bootstrap.documents.records import Document


def read_article(html: str, url: str, selector: str | None = None) -> Document:
    tree = HTMLTree.parse(html)
    text = extract_plain_text(tree, main_content=True, list_bullets=False, alt_texts=False)
    return Document(url, tree.title or "", text)
