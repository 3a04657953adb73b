from sqlmodel import select

from app.db.tables.accounts import Login


def test_logging_out_ends_the_login(admin, database):
    admin.open("/admin").press("Logga ut")
    with database.read() as session:
        assert session.exec(select(Login)).all() == []
