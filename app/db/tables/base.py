"""What all tables share."""

from sqlalchemy import MetaData, Table
from sqlmodel import Field, SQLModel


class Base(SQLModel):
    # SQLite can only alter a constraint that has a name.
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        }
    )

    @classmethod
    def core(cls) -> Table:
        """The table for Core statements, where the ORM is too slow."""
        return cls.metadata.tables[str(cls.__tablename__)]


class Numbered(Base):
    id: int = Field(default=None, primary_key=True)  # the database sets it on flush


NEVER_REUSE_IDS = {"sqlite_autoincrement": True}
