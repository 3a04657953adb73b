"""What both a lesson and a class must keep within."""

from app.i18n import _
from app.text import visible
from app.web.problems import ProblemError
from app.web.quota import QuotaExceededError, StorageQuota

MAX_NAME = 60


def name_fault(name: str) -> str | None:
    if name and not visible(name):
        return _("Namnet har bara osynliga tecken. Skriv ett annat.")
    if len(name) > MAX_NAME:
        return _("Namnet får ha högst %(limit)s tecken.") % {"limit": MAX_NAME}
    return None


def class_name_fault(name: str) -> str | None:
    return name_fault(name) if name else _("Skriv vad klassen heter, till exempel 5A.")


def check_space(quota: StorageQuota) -> None:
    """Before a write that adds to a lesson or a class. It is refused when a move would be."""
    try:
        quota.check_move(finishing=False)
    except QuotaExceededError:
        advice = _("Ändringen är inte sparad. Säg till den som driver webbplatsen.")
        raise ProblemError(409, _("Det är fullt här just nu"), advice) from None
