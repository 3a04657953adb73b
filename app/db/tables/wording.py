"""The texts of a scenario, which a revision, a file, a form and a translation all have."""

from pydantic import BaseModel


class Wording(BaseModel):
    """Each strategy has an example and a follow-up ("then"), which the other team reads aloud."""

    title: str = ""
    text: str = ""
    explanation: str = ""
    direct: str = ""
    direct_then: str = ""
    distract: str = ""
    distract_then: str = ""
    cooperate: str = ""
    cooperate_then: str = ""
    afterwards: str = ""
    afterwards_then: str = ""
    question: str = ""
