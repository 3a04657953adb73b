from alembic import command

from app.db.migrate import alembic_config


def test_the_migrations_give_the_tables_that_the_code_declares(database):
    with database.engine.connect() as connection:
        command.check(alembic_config(connection))
