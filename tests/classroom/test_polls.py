"""Polls are most of a lesson's requests, and a tap must not wait behind them."""

import socket
from contextlib import ExitStack
from threading import Event
from urllib.parse import urlsplit

import pytest
from sqlalchemy import event

from tests.helpers.lesson import Class

POLLS = 50  # more than the 40 threads that all other requests share


@pytest.mark.parametrize(
    "poll",
    [
        "{match}/lektion",
        "{match}/lektion/paus",
        "{overview}/nytt",
        "{projector}/nytt",
        "{projector}/bild",
        "{projector}/bilder",
    ],
)
def test_a_tap_counts_while_many_polls_wait(poll, visitor, new_visitor, database, address):
    lesson = Class(visitor.open("/lektion"), new_visitor)
    table, alone = lesson.join(), new_visitor().press("Starta match")
    pages = {
        "match": table.response.url,
        "overview": lesson.overview,
        "projector": lesson.projector,
    }
    path, port = urlsplit(poll.format(**pages)).path, urlsplit(address).port
    held, go_on = Event(), Event()

    @event.listens_for(database.engine, "before_cursor_execute")
    def hold_polls(_connection, _cursor, _statement, parameters, *_rest):
        if path.split("/")[2] in parameters:
            held.set()
            go_on.wait()

    with ExitStack() as stack:
        stack.callback(go_on.set)
        devices = [socket.create_connection(("127.0.0.1", port)) for _ in range(POLLS)]
        for device in map(stack.enter_context, devices):
            device.sendall(f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
        assert held.wait(30)

        assert alone.press("Vi besegrade en varelse").scores == [1, 0]

        go_on.set()
        assert all(device.recv(4096).startswith(b"HTTP/1.1 20") for device in devices)


def test_a_poll_answers_in_the_devices_language(visitor, new_visitor):
    table = Class(visitor.open("/lektion"), new_visitor).join()
    table.http.cookies.set("language", "en")
    assert "Table 1" in table.http.get(f"{table.response.url}/lektion?shown=open").text
