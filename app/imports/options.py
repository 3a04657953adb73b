"""What an admin has decided about a file, and merging two admins' decisions."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from pydantic import Field

from app.spreadsheets.layout import ReadOptions
from app.web.merging import checksums, merge

NEW_SET = 0


class ImportOptions(ReadOptions):
    """The admin's choices for a file.

    Without a set's id or name, `destination.py` picks the set.
    """

    set_id: int | None = None  # or NEW_SET
    name: str = ""
    set_per_sheet: bool = False
    publish: bool = False
    spellings: dict[str, str] = Field(default_factory=dict)  # how the file wrote each of `types`
    # The command's flags. In the preview, these are decided row by row.
    yes_to_all: bool = False
    all_older: bool = False


Path = tuple[Any, ...]  # such as ("sheets", 0, "cells", row, column)
_MEMBER = "member"  # marks a member of a Python set, whose path ends with the member


class Clash(NamedTuple):
    row: int | None  # none for a choice about the whole file
    theirs: object
    mine: object


def merge_options(
    shown: ImportOptions, mine: ImportOptions, stored: ImportOptions, *, keep_theirs: bool = False
) -> tuple[ImportOptions, list[Clash]]:
    sides = [dict(_decisions(each.model_dump())) for each in (shown, mine, stored)]
    paths = [path for side in sides for path in side]
    was, ours, theirs = ({path: side.get(path) for path in paths} for side in sides)
    values, clashes = merge(checksums(was), ours, theirs)
    if keep_theirs:
        values |= {path: theirs[path] for path in clashes}
    return ImportOptions.model_validate(_nested(values)), [
        Clash(path[3] if path[2:3] in (("cells",), ("mended",)) else None, theirs[path], ours[path])
        for path in clashes
    ]


def _decisions(value: object, path: Path = ()) -> Iterator[tuple[Path, object]]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _decisions(inner, (*path, key))
    elif isinstance(value, set):
        yield from (((*path, _MEMBER, member), True) for member in value)
    else:
        yield path, value


def _nested(decisions: dict[Path, object]) -> dict[Any, Any]:
    options: dict[Any, Any] = {}
    for path, value in decisions.items():
        if value is None:
            continue
        in_a_set = path[-2:-1] == (_MEMBER,)
        *parents, name = path[:-2] if in_a_set else path
        holder = options
        for parent in parents:
            holder = holder.setdefault(parent, {})
        if in_a_set:
            holder.setdefault(name, set()).add(path[-1])
        else:
            holder[name] = value
    return options
