"""Links, robots meta tags and sitemaps."""

import mimetypes
import re
from collections.abc import Iterable

from bs4 import BeautifulSoup
from bs4.filter import SoupStrainer
from resiliparse.parse.html import HTMLTree
from yarl import URL

from bootstrap.documents.article import select
from bootstrap.web.addresses import page_url, site_of
from bootstrap.web.agent import PRODUCT

# The sitemap protocol's own limit.
MAX_LINKS = 50_000

_ROBOTS_TAGS = f'meta[name="robots" i], meta[name="{PRODUCT}" i]'
_SITEMAP = re.compile(rb"<(?:\w+:)?(?:urlset|sitemapindex)\b")
_AGENT = re.compile(r"\s*(?!max-|unavailable_after)([\w-]+)\s*:")
_NOT_PAGES = ("image/", "audio/", "video/", "font/", "/css", "javascript", "/pdf", "/zip")


def robots_directives(tree: HTMLTree | None, headers: Iterable[str]) -> set[str]:
    """What robots meta tags and X-Robots-Tag headers say to us: `noindex`, `nofollow`."""
    values = [header.lower() for header in headers]
    ours = [v for v in values if not (agent := _AGENT.match(v)) or agent[1] == PRODUCT.lower()]
    if tree and (markup := _tags(tree, _ROBOTS_TAGS)):
        ours += [str(tag.get("content", "")).lower() for tag in _soup(markup).find_all("meta")]
    words = {word for value in ours for word in re.split(r"[\s,:;]+", value)}
    # In `max-image-preview: none`, the word is a value.
    none = any("none" in map(str.strip, value.split(",")) for value in ours)
    return {word for word in ("noindex", "nofollow") if none or word in words}


def page_links(tree: HTMLTree, url: URL, sites: tuple[str, ...]) -> list[str]:
    soup = _soup(_tags(tree, 'base[href], a[href]:not([href^="#"]), frame[src]'))
    tags = soup.find_all(("base", "a", "frame"))
    bases = [page_url(str(tag["href"]), url) for tag in tags if tag.name == "base"]
    followed = [t for t in tags if t.name != "base" and "nofollow" not in str(t.get("rel")).lower()]
    links = [str(tag.get("href") or tag.get("src") or "") for tag in followed]
    return _on_sites(links, next(filter(None, bases), url), sites)


def is_sitemap(body: bytes) -> bool:
    return bool(_SITEMAP.search(body[:2048]))


def sitemap_links(body: bytes, url: URL, sites: tuple[str, ...]) -> list[str]:
    soup = BeautifulSoup(body.lstrip(), "xml", parse_only=SoupStrainer(re.compile(r"(^|:)loc$")))
    return _on_sites([tag.get_text() for tag in soup.find_all("loc")], url, sites)


def _tags(tree: HTMLTree, selector: str) -> str:
    """The matching tags alone. Beautiful Soup takes ten times as long over the whole page."""
    return "".join(dict.fromkeys(node.clone_node().html for node in select(tree, selector)))


def _soup(markup: str) -> BeautifulSoup:
    return BeautifulSoup(markup, "lxml", multi_valued_attributes=None)


def _on_sites(links: list[str], base: URL, sites: tuple[str, ...]) -> list[str]:
    urls = filter(None, (page_url(link, base) for link in list(dict.fromkeys(links))[:MAX_LINKS]))
    return list(dict.fromkeys(str(u) for u in urls if site_of(u) in sites and _may_be_page(u)))


def _may_be_page(url: URL) -> bool:
    media_type = mimetypes.types_map.get(url.raw_suffix.lower(), "")
    return not media_type or not any(part in media_type for part in _NOT_PAGES)
