"""The zipped XML that .xlsx and .ods files are, read as a stream within fixed bounds.

Spreadsheet libraries build the whole grid, so one stray cell far down a sheet costs gigabytes.
"""

from collections.abc import Collection, Iterator
from io import BytesIO
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from app.spreadsheets.sheet import damaged, too_much

MAX_UNPACKED = 100 * 1024 * 1024
MAX_TAGS = 2_200_000
MAX_DEPTH = 100
_CHUNK = 64 * 1024
_MAX_ELEMENT_BYTES = 2 * 1024 * 1024


class Archive:
    def __init__(self, content: bytes) -> None:
        self._zip = ZipFile(BytesIO(content))
        self._parts = {
            part.filename.replace("\\", "/").lower(): part for part in self._zip.infolist()
        }
        # zipfile stops at the size that a part declares, so a lie about it gains nothing.
        if sum(part.file_size for part in self._parts.values()) > MAX_UNPACKED:
            raise too_much()
        self._bytes_left = MAX_UNPACKED
        self._tags_left = MAX_TAGS

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._parts

    def elements(
        self, name: str, whole: Collection[str] = (), empty: Collection[str] = ()
    ) -> Iterator[Element]:
        """The `whole` tags with their content, and the `empty` tags without, in file order."""
        part = self._parts[name.lower()]
        self._measure(part)
        picker = _Picker(whole, empty)
        for chunk in self._chunks(part):
            picker.feed(chunk)
            yield from picker.picked
            picker.picked.clear()
        picker.parser.Parse(b"", True)
        yield from picker.picked

    def _measure(self, part: ZipInfo) -> None:
        """Counts the tags before parsing, which is slow, so that a huge file is refused fast."""
        # Other methods unpack with no size limit.
        if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise damaged()
        for chunk in self._chunks(part):
            self._bytes_left -= len(chunk)
            self._tags_left -= chunk.count(b"<")
            if self._bytes_left < 0 or self._tags_left < 0:
                raise too_much()

    def _chunks(self, part: ZipInfo) -> Iterator[bytes]:
        with self._zip.open(part) as stream:
            while chunk := stream.read(_CHUNK):
                yield chunk


class _Picker:
    """Builds only the elements that were asked for. Tags lose their namespace prefix."""

    def __init__(self, whole: Collection[str], empty: Collection[str]) -> None:
        self.picked: list[Element] = []
        self.parser = expat.ParserCreate()
        self.parser.buffer_text = True
        self.parser.StartElementHandler = self._start
        self.parser.EndElementHandler = self._end
        self.parser.StartDoctypeDeclHandler = self._refuse_entities
        self._whole, self._empty = whole, empty
        self._builder: TreeBuilder | None = None
        self._depth = self._built_depth = self._held_bytes = 0

    def feed(self, chunk: bytes) -> None:
        self._held_bytes += len(chunk)
        if self._held_bytes > _MAX_ELEMENT_BYTES:
            raise too_much()
        self.parser.Parse(chunk, False)

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise damaged()
        tag = name.rpartition(":")[2]
        if self._builder is None and tag in self._whole:
            self._builder, self._built_depth = TreeBuilder(), self._depth
            self.parser.CharacterDataHandler = self._builder.data
        if self._builder is not None:
            self._builder.start(tag, attributes)
        elif tag in self._empty:
            self.picked.append(Element(tag, attributes))

    def _end(self, name: str) -> None:
        if self._builder is not None:
            element = self._builder.end(name.rpartition(":")[2])
            if self._depth == self._built_depth:
                self.picked.append(element)
                self._builder = self.parser.CharacterDataHandler = None
        if self._builder is None:
            self._held_bytes = 0
        self._depth -= 1

    @staticmethod
    def _refuse_entities(*_declaration: object) -> None:
        raise damaged()
