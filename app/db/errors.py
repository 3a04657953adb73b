"""What can be wrong with a database. The command and the pages put these in words."""


class UnavailableError(Exception):
    """The database is full, locked or unreachable. The same request may work later."""


class BadAddressError(Exception):
    """The database URL is invalid. The error quotes none of it, since it may hold a password."""


class MissingDriverError(Exception):
    pass


class NewerFormatError(Exception):
    """The database was written by a later release."""


class DamagedError(Exception):
    pass


class NotABackupError(Exception):
    pass


class NotEmptyError(Exception):
    pass


class StillServingError(Exception):
    pass
