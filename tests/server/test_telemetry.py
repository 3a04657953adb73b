from unittest.mock import Mock

from fastapi import FastAPI
from opentelemetry import trace

from tests.helpers.server import serving
from tests.helpers.visitor import Visitor


def test_a_machine_that_is_set_up_for_opentelemetry_is_told_of_no_request(monkeypatch, visitor):
    provider = Mock(wraps=trace.NoOpTracerProvider())
    monkeypatch.setattr(trace, "get_tracer_provider", lambda: provider)

    visitor.open("/").press("Starta match")
    assert provider.mock_calls == []

    with serving(FastAPI()) as address:  # as it would be by FastAPI's defaults
        Visitor(address).open("/")
    assert provider.mock_calls != []
