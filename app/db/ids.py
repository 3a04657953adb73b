"""`column IN ids`, with the ids as one parameter.

`in_` writes a statement for each length of list, and a connection keeps over a hundred of them
prepared: 3 MB a connection for lists of 200. It also takes only some 32,000 ids.
"""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import ARRAY, JSON, BigInteger, BindParameter, ColumnElement, bindparam
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.elements import SQLCoreOperations
from sqlalchemy.sql.functions import FunctionElement

_IDS = ARRAY(BigInteger).with_variant(JSON(), "sqlite")


class _Among(FunctionElement[bool]):
    inherit_cache = True


def among(column: SQLCoreOperations[Any], ids: Iterable[int] | str) -> ColumnElement[bool]:
    """For a statement that is built once, `ids` is the name of the parameter that holds a list."""
    parameter: BindParameter[Any] = (
        bindparam(ids, type_=_IDS) if isinstance(ids, str) else bindparam(None, list(ids), _IDS)
    )
    return _Among(column, parameter).as_comparison(1, 2)


@compiles(_Among)
def _on_postgresql(element: _Among, compiler: SQLCompiler, **options: Any) -> str:
    column, ids = (compiler.process(clause, **options) for clause in element.clauses)
    return f"{column} = ANY ({ids})"


@compiles(_Among, "sqlite")
def _on_sqlite(element: _Among, compiler: SQLCompiler, **options: Any) -> str:
    column, ids = (compiler.process(clause, **options) for clause in element.clauses)
    return f"{column} IN (SELECT value FROM json_each({ids}))"
