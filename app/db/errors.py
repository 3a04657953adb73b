"""What can be wrong with a database. The command and the pages put these in words."""


class UnavailableError(Exception):
    """Full, locked or out of reach: no fault of the request, which may well work later."""


class BadAddressError(Exception):
    """It carries no part of the address, which may hold a password."""


class MissingDriverError(Exception):
    pass


class NewerFormatError(Exception):
    """A later release wrote it."""


class DamagedError(Exception):
    pass


class NotABackupError(Exception):
    pass


class NotEmptyError(Exception):
    pass


class StillServingError(Exception):
    pass
