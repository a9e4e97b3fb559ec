from dataclasses import dataclass


@dataclass(frozen=True)
class Verdict:
    code: str
    seconds: float = 0.0
    detail: str = ""
    output: bytes = b""
    status: int = 0
