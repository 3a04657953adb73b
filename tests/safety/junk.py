"""Requests that start out sensible and are then spoilt in a place or two."""

import re
from pathlib import Path
from urllib.parse import quote_from_bytes

import app

JUNK = [
    *(b"", b" ", b"\x00", b"a\x00b", b"\r\nX-Junk: 1", b"\xff\xfe", b"\xed\xa0\x80", b"\\ud800"),
    *(b"-1", b"0", b"2147483647", b"2147483648", b"9" * 20, b"9" * 5000, b"1e999", b"nan"),
    *(b"%", b"%s{0}{{7*7}}", b"'\"<junk>", b"../..", b"//[", b"http://[", b"[]", b"a" * 3000),
    *(text.encode() for text in ("²", "٣", "İß\u202e\U0001f43b", "\u0301" * 99, "\u2028\x85")),
    b'{"fields": [["\\ud800", "\\u0000"]], "uploads": []}',
]
CONTENT_TYPES = [
    *(
        "",
        "application/json",
        "text/plain",
        "multipart/form-data",
        "multipart/form-data; boundary=x",
    ),
    "application/x-www-form-urlencoded; charset=utf-16",
]
CHARSETS = ["utf-8", "utf-8-sig", "unicode_escape", "utf-16", "undefined", "hex"]
HEADERS = ["Host", "Referer", "HX-Current-URL", "Accept-Encoding", "If-None-Match", "Range"]
FILE_NAMES = [b"a.csv", b"a.xlsx", b"a.ods", b"a.toml", b"../a.txt"]


def names_in_the_source(pattern):
    root = Path(app.__file__).parent
    files = [*root.rglob("*.py"), *(root.parent / "templates").rglob("*.html")]
    return sorted({name for file in files for name in re.findall(pattern, file.read_text("utf-8"))})


COOKIES = names_in_the_source(r'COOKIE = "(.+)"')
# Read past the routes' signatures, mostly by templates.
LOOSE_QUERIES = names_in_the_source(r"""query_params\.get\w*\(["'](\w+)""")


def spoil(fields, random):
    """`fields` is a list of (name, bytes), changed in place."""
    index = random.randrange(len(fields))
    name, value = fields[index]
    junk = random.choice(JUNK)
    fields[index : index + 1] = random.choice(
        [
            *[[(name, junk)]] * 6,
            [(name, value + junk)],
            [(name, value), (name, junk)],
            [(name, value)] * random.choice([2, 60, 1001] if len(value) < 30 else [2]),
            [],
        ]
    )


def escaped(value):
    return quote_from_bytes(value, safe="").replace(".", "%2E")


def urlencoded(fields):
    return "&".join(f"{escaped(name.encode())}={escaped(value)}" for name, value in fields)


def multipart(fields, file_names):
    parts = [
        b'--edge\r\nContent-Disposition: form-data; name="%b"%b\r\n\r\n%b\r\n'
        % (
            name.encode(),
            b'; filename="%b"' % file_names[name] if name in file_names else b"",
            value,
        )
        for name, value in fields
    ]
    return b"".join(parts) + b"--edge--\r\n"


def body(fields, random, *, spoilt):
    """The content type and the content."""
    files = {name: b"a.csv" for name, _value in fields if name == "file"}
    way = random.choice(["type", "charset", "file", "cut"]) if spoilt else None
    if way == "type":
        return random.choice(CONTENT_TYPES), random.choice([*JUNK, urlencoded(fields).encode()])
    if not way and not files:
        return "application/x-www-form-urlencoded", urlencoded(fields).encode()
    if way == "file" and fields:
        files[random.choice(fields)[0]] = random.choice(FILE_NAMES + JUNK)
    charset = random.choice(CHARSETS) if way == "charset" else "utf-8"
    content = multipart([*fields, ("extra", b"\\ud800")], files)
    if way == "cut":
        content = content[: random.randrange(len(content))]
    return f"multipart/form-data; charset={charset}; boundary=edge", content


def header_value(random):
    """The junk that HTTP itself lets through."""
    return re.sub(rb"[\x00-\x1f]", b"", random.choice([*JUNK, b'"\\000\\012"'])).strip() or b"x"
