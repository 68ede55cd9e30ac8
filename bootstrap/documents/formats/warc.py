"""WARC archives, and the WET files of Common Crawl."""

from collections.abc import Iterator

from fastwarc.warc import ArchiveIterator, WarcRecord, WarcRecordType

from bootstrap.documents.formats.base import Input
from bootstrap.documents.raw import (
    MAX_RECORD_BYTES,
    Drop,
    Raw,
    is_readable,
    too_large,
    typed_record,
)
from bootstrap.documents.sandbox import keep_alive

MAX_HEADER_BYTES = 1 << 18

_CONTENT = (WarcRecordType.response, WarcRecordType.resource, WarcRecordType.conversion)


def read(file: Input) -> Iterator[Raw | Drop]:
    records = ArchiveIterator(
        file.stream, parse_http=False, stream_detect=False, max_header_len=MAX_HEADER_BYTES
    )
    for number, record in enumerate(records):
        if number < file.start:
            keep_alive()
        else:
            yield _read_record(record, file.url)


def _read_record(record: WarcRecord, archive: str) -> Raw | Drop:
    url = (record.headers.get("WARC-Target-URI") or archive).strip("<>")
    length = record.content_length
    if length > MAX_RECORD_BYTES:
        return too_large(url)
    # Read whole first: only its length shows that the archive ends inside a record.
    block = record.reader.read(length)
    if len(block) < length:
        raise EOFError(f"it ends inside the record of {url}")
    if record.record_type not in _CONTENT:
        return Drop("not_a_page", url, f"{record.headers.get('WARC-Type')} record")
    if not record.is_http:
        return typed_record(url, block, record.headers.get("Content-Type") or "")
    record.set_bytes_content(block)
    try:
        return _read_response(record, url)
    except (OSError, ValueError) as error:
        return Drop("malformed", url, str(error))


def _read_response(record: WarcRecord, url: str) -> Raw | Drop:
    record.parse_http("all", MAX_HEADER_BYTES, quirks_mode=True)
    status, media_type = record.http_headers.status_code, record.http_content_type or ""
    if status != 200:
        return Drop("http_error", url, f"status {status}")
    if not is_readable(media_type):
        return Drop("not_text", url, media_type)
    body = record.reader.read(MAX_RECORD_BYTES + 1)
    return typed_record(url, body, media_type, record.http_charset or "")
